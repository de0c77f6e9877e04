petri_layer(render USES formats)
