"""Generate, load, save and draw: the only place that joins the layers below."""
