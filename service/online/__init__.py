"""Playing online with no backend: users, queues and ratings."""
