"""What undoes each kind of step. `services.ways_back` says which belongs to which."""
