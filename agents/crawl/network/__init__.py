"""All contact with the web: plain fetches and the browser, behind one address guard."""
