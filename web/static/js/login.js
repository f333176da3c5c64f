// Drafts and unsent messages are kept in the browser, and whoever logs in next must not find them.
sessionStorage.clear();
