"""Reading an answer, in any of its forms, into what it claims."""
