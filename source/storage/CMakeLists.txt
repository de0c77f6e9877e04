include(tomlplusplus)
petri_layer(storage COLD USES formats patterns LIBRARIES tomlplusplus::tomlplusplus)
