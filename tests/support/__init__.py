"""What the tests share: real servers, a client that checks the contract, and table talk."""
