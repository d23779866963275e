"""The assistant, the crawler engineer and the editor, with their actions."""
