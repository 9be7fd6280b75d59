"""The handlers of the API's requests, in one module for each of its topics."""
