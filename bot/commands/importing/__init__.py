"""What `paperroute import` does once its arguments are parsed. It is loaded only then."""
