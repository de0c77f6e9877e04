petri_layer(editor USES life)
