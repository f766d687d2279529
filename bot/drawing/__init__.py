"""Pictures and PDFs. Drawing is synchronous, so call it from one worker thread."""
