include(tomlplusplus)
petri_layer(storage COLD USES formats LIBRARIES tomlplusplus::tomlplusplus)
