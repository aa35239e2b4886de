"""What people write on score sheets, in Korean and in English."""

import re
import unicodedata
from functools import lru_cache

from common.tabular.values import is_blank, read_integer
from scoring.engine.cards import Trump
from scoring.engine.deal import Solo

_PUNCTUATION = re.compile(r"[\s_.:'’()\[\]/\-\ufe0e\ufe0f]")


@lru_cache(maxsize=4096)
def word(text: str) -> str:
    """Without case, spaces or punctuation. Suit symbols and “#” stay."""
    return _PUNCTUATION.sub("", unicodedata.normalize("NFKC", text).casefold())


def words(text: str) -> frozenset[str]:
    return frozenset(map(word, text.split()))


_ABSENT = words("x × ✕ / . · out off sit sitout satout rest absent 쉼 휴 휴식 빠짐 불참 결석 대기 관전")


@lru_cache(maxsize=4096)
def is_absent(cell: str) -> bool:
    return is_blank(cell) or word(cell) in _ABSENT


TOTAL = words("total totals sum subtotal subtotals grandtotal final overall σ 합계 합 계 소계 총계 총합 총점 누계 최종")
SUMMARY = words(
    "rank ranks ranking place position average avg mean max min best worst deals count games wins"
    " 순위 등수 랭킹 평균 최고 최저 최대 최소 판수 승률 승수"
)
_TOTAL_PHRASE = re.compile(r"total|합계|소계|총계|총점|총합")
_SUMMARY_PHRASE = re.compile(r"average|ranking|평균|순위|등수")


def says_total(cell: str) -> bool:
    return word(cell) in TOTAL or bool(_TOTAL_PHRASE.search(word(cell)))


def says_summary(cell: str) -> bool:
    return word(cell) in SUMMARY or bool(_SUMMARY_PHRASE.search(word(cell)))


MISDEAL = words("misdeal redeal allpass 딜미스 딜미 미스딜 노게임 올패스")
CALLS = words("mighty joker firsttrick 마이티 조커 초구 막구 마프 조프 초프 마이티프렌드 조커프렌드 초구프렌드")
MADE = dict.fromkeys(words("made won win success yes o ○ 성공 승 승리 런"), True) | dict.fromkeys(
    words("failed fail lost loss down no x × 실패 패 패배 백런"), False
)
SOLOS = dict.fromkeys(
    words("nofriend nf none solo alone announced announcedsolo 노프 노프렌드 노프랜드 없음 독주 단독 혼자"),
    Solo.ANNOUNCED,
) | dict.fromkeys(words("secret secretsolo self 숨은노프 숨은노프렌드 셀프 셀프프렌드 자프 본인"), Solo.SECRET)

TRUMPS = {
    spelling: trump
    for trump, spellings in {
        Trump.SPADES: "spades spade s ♠ ♤ 스페이드 스페 스 삽",
        Trump.DIAMONDS: "diamonds diamond dia d ♦ ♢ ◆ ◇ 다이아몬드 다이아 다이야 다야 다",
        Trump.HEARTS: "hearts heart h ♥ ♡ ❤ 하트 하",
        Trump.CLUBS: "clubs club clover c ♣ ♧ 클로버 클로바 크로버 클럽 클",
        Trump.NONE: "none notrump notrumps nt n no 노기루다 노기루 노기 노 노트럼프 없음 무",
    }.items()
    for spelling in words(spellings)
}

_BID_AND_TRUMP = re.compile(r"(\D*)(\d{1,2})(\D*)")


def contract_in(cell: str) -> tuple[int | None, Trump | None]:
    """A bid, alone or with its trump: 15, 15♥, 하트 15."""
    if (bid := read_integer(cell)) is not None:
        return bid, None
    found = _BID_AND_TRUMP.fullmatch(word(cell))
    if found and (trump := TRUMPS.get(found[1] + found[3])):
        return int(found[2]), trump
    return None, None
