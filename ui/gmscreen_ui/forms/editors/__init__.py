"""The widgets that take a field's keys and clicks. A page makes them only for the fields in use."""
