#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ui/graphics/argb.h"
#include "ui/graphics/box.h"
#include "ui/graphics/fonts.h"
#include "ui/graphics/icons.h"
#include "ui/graphics/mask.h"

namespace petri {

enum class Align { Left, Centre, Right };

struct TextStyle {
  Argb colour = 0;
  float size = 13;
  Align align = Align::Left;
};

// Draws shapes and text, given in points, onto whole pixels. It uses only filled rectangles and
// copies of cached textures, which look the same on every renderer and are cheap on the software
// one.
class Canvas {
 public:
  // While it lasts, drawing keeps within its box, and within any Clip that is round it.
  class Clip {
   public:
    Clip(Canvas& canvas, const Box& box) : canvas_(canvas), outer_(canvas.clip_) {
      canvas.set_clip(canvas.unclipped_part(box));
    }
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;
    ~Clip() { canvas_.set_clip(outer_); }

   private:
    Canvas& canvas_;
    std::optional<Box> outer_;
  };
  // A line of text as it is drawn.
  struct Writing {
    std::string text;
    Box box;  // Of the letters, as far as they are not clipped.
    float size = 0;
    bool is_cut_short = false;
  };

  explicit Canvas(SDL_Renderer* renderer) : renderer_(renderer) {}

  // A pass that is not `visible` only measures: it lets an event be handled without drawing.
  void begin_pass(float pixels_per_point, bool visible);
  bool is_visible() const { return visible_; }
  float pixels_per_point() const { return pixels_per_point_; }
  // Applies to all that is drawn until it is set again.
  void set_opacity(float opacity) { opacity_ = opacity; }
  Box unclipped_part(const Box& box) const { return clip_ ? box.shared_with(*clip_) : box; }

  void fill(const Box& box, Argb colour, float radius = 0);
  // Just inside the box.
  void outline(const Box& box, Argb colour, float radius = 0, float thickness = 1);
  // Just outside the box.
  void shadow(const Box& box, Argb colour, float radius, float spread);
  // A convex one, with smooth edges.
  void polygon(std::span<const Spot> corners, Argb colour);
  // Centred in the box.
  void icon(Icon icon, const Box& box, Argb colour, float size = 20);
  // Rows of pixels, blended by their alpha.
  enum class Fit { Stretch, Centre };
  void image(const Box& box, std::span<const Argb> pixels, int width_pixels, Fit fit);
  int pixels(float points) const;

  // One line, centred on the box's height and cut short with an ellipsis if it is too wide.
  void text(std::string_view text, const Box& box, const TextStyle& style);
  // Tells `reader` of each line that is drawn from now on.
  void set_reader(std::function<void(Writing)> reader) { reader_ = std::move(reader); }
  float text_width(std::string_view text, float size);
  std::size_t bytes_that_fit(std::string_view text, float size, float width);
  // Breaks at spaces, and inside a word that is too long for a line.
  std::vector<std::string_view> wrap(std::string_view text, float size, float width);

 private:
  struct Line {
    int width_pixels = 0;
    TextureHandle texture;  // Made when it is first drawn.
    std::uint64_t last_pass = 0;
  };
  enum class Round { Disc, Ring, Halo };

  void set_clip(const std::optional<Box>& clip);
  SDL_Rect to_pixels(const Box& box) const;
  void fill_pixels(const SDL_Rect& rect, Argb colour);
  SDL_Texture* tinted(SDL_Texture* texture, Argb colour) const;
  TextureHandle mask_texture(const Mask& mask);
  SDL_Texture* round_texture(Round shape, int radius, int thickness);
  void copy_corners(SDL_Texture* texture, const SDL_Rect& rect, int radius);
  Line& line(std::string_view text, int size_pixels);

  SDL_Renderer* renderer_;
  Fonts fonts_;
  float pixels_per_point_ = 1;
  bool visible_ = false;
  float opacity_ = 1;
  std::uint64_t pass_ = 0;
  std::optional<Box> clip_;
  std::function<void(Writing)> reader_;

  std::map<std::tuple<Round, int, int>, TextureHandle> rounds_;
  std::map<std::pair<Icon, int>, TextureHandle> icons_;
  std::unordered_map<std::string, Line> lines_;  // By size and text.
  std::vector<TextureHandle> images_;            // In the order of a pass's calls.
  std::size_t images_used_ = 0;
};

// Where drawing goes on an SDL renderer, with no cache.
void fill_rect(SDL_Renderer* renderer, const SDL_Rect& rect, Argb colour);
void fill_rects(SDL_Renderer* renderer, std::span<const SDL_Rect> rects, Argb colour);
// 0 by 0 if there is none.
SDL_Point size_of(const TextureHandle& texture);
// Makes `texture` a streaming ARGB texture of this size, unless it is one. False if SDL cannot.
bool ensure_streaming(SDL_Renderer* renderer, TextureHandle& texture, int width, int height);

}  // namespace petri
