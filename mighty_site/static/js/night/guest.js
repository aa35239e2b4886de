// A name that the search has not found is offered as the guest's, so that nobody types it twice.

const LOOSE_LETTERS = /[ㄱ-ㅣ]/; // a search by initial consonants is not a name
const search = document.querySelector("[data-find-person]");
const guest = document.getElementById("guest-name");
let offered = "";

if (search instanceof HTMLInputElement && guest instanceof HTMLInputElement) {
  // On the document, so that the list has been narrowed by then.
  document.addEventListener("input", (event) => {
    if (event.target !== search || ![offered, ""].includes(guest.value)) return;
    const isFound = document.querySelector("[data-name]:not([hidden])");
    offered = isFound || LOOSE_LETTERS.test(search.value) ? "" : search.value;
    guest.value = offered;
  });
  document.querySelector("[href='#guest-name']")?.addEventListener("click", (event) => {
    event.preventDefault();
    guest.focus();
  });
}
