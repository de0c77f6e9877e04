#pragma once

#include "render/theme.h"
#include "ui/graphics/argb.h"

namespace petri {

// The interface's colours in one theme.
struct Skin {
  Argb surface = 0;
  Argb raised = 0;  // A field or a plain button.
  Argb chosen = 0;  // Behind the current tool or item.
  Argb border = 0;
  Argb shadow = 0;
  Argb text = 0;
  Argb dim_text = 0;
  Argb accent = 0;
  Argb on_accent = 0;
  Argb error = 0;

  static Skin of(const Theme& theme) {
    return {.surface = theme.panel.pixel(),
            .raised = mixed(theme.panel, theme.text, 0.07).pixel(),
            .chosen = mixed(theme.panel, theme.accent, theme.is_light ? 0.12 : 0.18).pixel(),
            .border = theme.panel_border.pixel(),
            .shadow = theme.is_light ? 0x38302010U : 0x70000000U,
            .text = theme.text.pixel(),
            .dim_text = theme.muted_text.pixel(),
            .accent = theme.accent.pixel(),
            .on_accent = theme.panel.pixel(),
            .error = theme.error.pixel()};
  }
};

}  // namespace petri
