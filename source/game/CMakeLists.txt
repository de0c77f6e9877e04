petri_layer(game COLD USES simulation analysis editor render storage scripting)
