"""The JSON API. Routes only authorise, call a service and shape the answer."""
