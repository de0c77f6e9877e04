#include <algorithm>

#include "base/text.h"
#include "ui/graphics/canvas.h"
#include "ui/graphics/utf8.h"

namespace petri {
namespace {

// More than fits across any panel, so that a file's endless comment costs no more than a long one.
constexpr std::size_t max_line_bytes = 600;

std::string_view line_at_most(std::string_view text) {
  return text.size() > max_line_bytes ? text.substr(0, previous_character(text, max_line_bytes))
                                      : text;
}

}  // namespace

Canvas::Line& Canvas::line(std::string_view text, int size_pixels) {
  std::string key = std::to_string(size_pixels) + ' ';
  const auto [entry, is_new] = lines_.try_emplace(std::move(key.append(text)));
  if (is_new) entry->second.width_pixels = fonts_.width_pixels(std::string(text), size_pixels);
  entry->second.last_pass = pass_;
  return entry->second;
}

float Canvas::text_width(std::string_view text, float size) {
  return static_cast<float>(line(line_at_most(text), pixels(size)).width_pixels) /
         pixels_per_point_;
}

std::size_t Canvas::bytes_that_fit(std::string_view text, float size, float width) {
  std::size_t fits = 0;
  std::size_t too_many = line_at_most(text).size();
  if (text_width(text, size) <= width) return too_many;
  while (next_character(text, fits) < too_many) {
    const std::size_t middle =
        std::max(next_character(text, fits), previous_character(text, (fits + too_many) / 2 + 1));
    (text_width(text.substr(0, middle), size) <= width ? fits : too_many) = middle;
  }
  return fits;
}

void Canvas::text(std::string_view text, const Box& box, const TextStyle& style) {
  if (!visible_ || text.empty() || box.width <= 0) return;
  std::string shown(line_at_most(text));
  const bool is_too_wide = text_width(shown, style.size) > box.width + 1;
  if (is_too_wide) {
    shown.resize(bytes_that_fit(shown, style.size, box.width - text_width("…", style.size)));
    shown += "…";
  }
  const int size_pixels = pixels(style.size);
  Line& cached = line(shown, size_pixels);
  if (!cached.texture) {
    const SurfaceHandle surface = fonts_.render(shown, size_pixels);
    if (!surface || !ensure_streaming(renderer_, cached.texture, surface->w, surface->h)) return;
    SDL_UpdateTexture(cached.texture.get(), nullptr, surface->pixels, surface->pitch);
    SDL_SetTextureBlendMode(cached.texture.get(), SDL_BLENDMODE_BLEND);
  }
  const SDL_Rect rect = to_pixels(box);
  SDL_Rect to{rect.x, rect.y + rect.h / 2 - fonts_.middle_pixels(size_pixels), 0, 0};
  SDL_QueryTexture(cached.texture.get(), nullptr, nullptr, &to.w, &to.h);
  if (style.align == Align::Centre) to.x += (rect.w - to.w) / 2;
  if (style.align == Align::Right) to.x += rect.w - to.w;
  SDL_RenderCopy(renderer_, tinted(cached.texture.get(), style.colour), nullptr, &to);
  if (!reader_) return;
  const Box letters{static_cast<float>(to.x) / pixels_per_point_, box.centre().y - style.size / 2,
                    static_cast<float>(to.w) / pixels_per_point_, style.size};
  reader_({std::string(text), unclipped_part(letters), style.size, is_too_wide});
}

std::vector<std::string_view> Canvas::wrap(std::string_view text, float size, float width) {
  std::vector<std::string_view> lines;
  for (text = trimmed(text); !text.empty();) {
    std::size_t end = std::max(bytes_that_fit(text, size, width), next_character(text, 0));
    if (end < text.size()) end = std::min(end, text.rfind(' ', end));
    lines.push_back(text.substr(0, end));
    text = trimmed(text.substr(end));
  }
  return lines;
}

}  // namespace petri
