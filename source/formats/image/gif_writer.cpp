#include <fmt/format.h>
#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/geometry.h"
#include "base/os/files.h"
#include "formats/film_file.h"
#include "formats/image/palette.h"

namespace petri {
namespace {

// Each frame holds only the rectangle that changed, with the unchanged pixels in it transparent.
class GifWriter : public FilmWriter {
 public:
  explicit GifWriter(const std::string& path) : path_(path), file_(path) {
    int error = 0;
    gif_.reset(EGifOpen(this, collect, &error));
    if (!gif_) fail(GifErrorString(error));
    EGifSetGifVersion(gif_.get(), true);
  }

  void add_frame(const Picture& image, double seconds, const Checkpoint& /*checkpoint*/) override {
    const bool is_first = shown_.empty();
    if (is_first) start(image);
    if (image.width != gif_->SWidth || image.height != gif_->SHeight ||
        image.pixels.size() != shown_.size()) {
      fail("its frames differ in size");
    }
    const CellRect changed = take_changes(image);
    palette_.choose(255);
    is_exact_ = is_exact_ && palette_.is_exact();
    if (is_first) background_ = palette_.commonest();
    const auto transparent = static_cast<GifPixelType>(palette_.colours().size());
    put_timing(seconds, transparent);
    put_description(changed);
    put_pixels(changed, transparent);
    file_.write(std::exchange(bytes_, {}));
  }

  void finish(const Checkpoint& /*checkpoint*/) override {
    if (shown_.empty()) fail("it has no frames");
    gif_.reset();
    file_.write(bytes_);
    file_.commit();
  }

 private:
  static constexpr std::uint32_t colour_bits = 0xFFFFFF;
  static constexpr std::uint32_t no_colour = ~colour_bits;
  static constexpr std::uint32_t unchanged = ~std::uint32_t{0};

  struct Closer {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  // An exception must not pass through giflib, so the file is written between its calls.
  static int collect(GifFileType* gif, const GifByteType* bytes, int count) noexcept {
    try {
      static_cast<GifWriter*>(gif->UserData)->bytes_.append(bytes, bytes + count);
      return count;
    } catch (const std::exception&) {
      return 0;
    }
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("cannot write {}: {}", path_, cause));
  }
  void check(int status) const {
    if (status == GIF_ERROR) fail(GifErrorString(gif_->Error));
  }

  void start(const Picture& image) {
    if (std::min(image.width, image.height) < 1 || std::max(image.width, image.height) > 65535) {
      fail(fmt::format("a GIF has 1 to 65535 pixels a side, not {}x{}", image.width, image.height));
    }
    shown_.assign(static_cast<std::size_t>(image.width) * image.height, no_colour);
    numbers_.resize(shown_.size());
    check(EGifPutScreenDesc(gif_.get(), image.width, image.height, 8, 0, nullptr));
    constexpr std::string_view looping = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), looping.size(), looping.data()));
    check(EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
  }

  // A soft glow changes nearly every pixel a little in each frame. Where colours are being reduced
  // anyway, such a change waits until it has grown, unless it would leave a stain.
  bool can_wait(std::uint32_t colour, std::uint32_t shown) const {
    constexpr int unseen_levels = 3;
    const auto is_near = [&](int shift) {
      return std::abs(static_cast<int>(colour >> shift & 255) -
                      static_cast<int>(shown >> shift & 255)) <= unseen_levels;
    };
    return !is_exact_ && colour != background_ && is_near(16) && is_near(8) && is_near(0);
  }

  // Returns the rectangle that holds them, which a frame needs to be at least one pixel.
  CellRect take_changes(const Picture& image) {
    palette_.clear();
    CellRect changed;
    std::size_t at = 0;
    for (int y = 0; y < image.height; ++y) {
      int first = image.width;
      int last = -1;
      for (int x = 0; x < image.width; ++x, ++at) {
        const std::uint32_t colour = image.pixels[at] & colour_bits;
        numbers_[at] = unchanged;
        if (colour == shown_[at] || can_wait(colour, shown_[at])) continue;
        numbers_[at] = palette_.count(shown_[at] = colour);
        first = std::min(first, x);
        last = x;
      }
      if (last >= 0) changed = changed.united({first, y, last - first + 1, 1});
    }
    return changed.empty() ? CellRect{0, 0, 1, 1} : changed;
  }

  void put_timing(double seconds, int transparent) {
    const double due_hundredths = seconds * 100 + spare_hundredths_;
    const double hundredths = std::fmin(std::fmax(std::round(due_hundredths), 2), 65535);
    spare_hundredths_ = std::clamp(due_hundredths - hundredths, -1.0, 1.0);
    const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                       .DelayTime = static_cast<int>(hundredths),
                                       .TransparentColor = transparent};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
  }

  void put_description(const CellRect& area) {
    std::array<GifColorType, 256> table{};
    std::ranges::transform(palette_.colours(), table.begin(), [](std::uint32_t colour) {
      return GifColorType{static_cast<GifByteType>(colour >> 16),
                          static_cast<GifByteType>(colour >> 8), static_cast<GifByteType>(colour)};
    });
    const int bits = std::max(1, static_cast<int>(std::bit_width(palette_.colours().size())));
    const ColorMapObject map{.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = table.data()};
    check(EGifPutImageDesc(gif_.get(), static_cast<int>(area.x), static_cast<int>(area.y),
                           static_cast<int>(area.width), static_cast<int>(area.height), false,
                           &map));
  }

  void put_pixels(const CellRect& area, GifPixelType transparent) {
    std::vector<GifPixelType> line(area.width);
    for (std::int64_t y = area.y; y < area.bottom(); ++y) {
      const std::uint32_t* const row = &numbers_[y * gif_->SWidth + area.x];
      std::transform(row, row + line.size(), line.begin(), [&](std::uint32_t number) {
        return number == unchanged ? transparent : palette_.index_of(number);
      });
      check(EGifPutLine(gif_.get(), line.data(), static_cast<int>(line.size())));
    }
  }

  std::string path_;
  SafeFile file_;
  std::string bytes_;
  std::vector<std::uint32_t> shown_;    // What a viewer has, before its colours were reduced.
  std::vector<std::uint32_t> numbers_;  // Of this frame's pixels in `palette_`, or `unchanged`.
  Palette palette_;
  bool is_exact_ = true;  // Whether every frame so far has been.
  std::uint32_t background_ = no_colour;
  double spare_hundredths_ = 0;
  std::unique_ptr<GifFileType, Closer> gif_;
};

}  // namespace

std::unique_ptr<FilmWriter> make_gif_writer(const std::string& path) {
  return std::make_unique<GifWriter>(path);
}

}  // namespace petri
