"""GIF animations of a maze being searched or carved."""
