"""Text without columns: chats, and leaderboards copied from a page."""
