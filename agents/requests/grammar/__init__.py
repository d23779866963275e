"""The grammar of requests: `english.txt` and `chinese.txt` hold the words, and the modules here match them."""
