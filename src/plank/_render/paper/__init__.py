"""PDF, PNG and GIF. Every module here needs the extra `pictures`, and is loaded only on demand."""
