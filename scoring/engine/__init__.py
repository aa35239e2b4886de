"""The rules of Mighty. Pure Python: no Django, no I/O, nothing that changes once made."""
