"""HTTP: routes, validation, problems, streams and the contract."""
