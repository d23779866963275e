"""Messages, roles, teams, actions and the model client. Nothing here knows of crawling, chat or storage."""
