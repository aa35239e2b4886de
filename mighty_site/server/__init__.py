"""The web server: Django in a small pool of threads, behind an event loop that does all the waiting."""
