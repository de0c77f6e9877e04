<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="petri" _label="Petri">
  <command arg="--root"/>

  <select id="theme">
    <option id="own" _label="Each scene's own colours"/>
    <option id="aurora" _label="Aurora" arg-set="--theme aurora"/>
    <option id="ember" _label="Ember" arg-set="--theme ember"/>
    <option id="moss" _label="Moss" arg-set="--theme moss"/>
    <option id="paper" _label="Paper" arg-set="--theme paper"/>
    <option id="beacon" _label="Beacon" arg-set="--theme beacon"/>
  </select>

  <select id="cells">
    <option id="usual" _label="Each scene's own size of cell"/>
    <option id="tiny" _label="Tiny cells" arg-set="--cell-size 1"/>
    <option id="medium" _label="Medium cells" arg-set="--cell-size 4"/>
    <option id="large" _label="Large cells" arg-set="--cell-size 8"/>
  </select>

  <_description>
Conway's Game of Life and its relatives, in scenes that fade from one to the next.
  </_description>
</screensaver>
