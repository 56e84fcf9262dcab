"""One HTML file in which a person walks a maze and replays its searches."""
