petri_layer(commands USES simulation editor render storage)
