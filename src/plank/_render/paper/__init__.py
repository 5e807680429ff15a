"""PDF, PNG and GIF. Every module here needs the extra `pictures`, and is loaded only on demand."""

from typing import Literal

Paper = Literal["a4", "letter"]
