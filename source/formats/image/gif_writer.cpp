#include <fmt/format.h>
#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/geometry.h"
#include "base/os/files.h"
#include "formats/image/palette.h"
#include "formats/image_file.h"

namespace petri {

// Each frame holds only the rectangle that changed, with the unchanged pixels in it transparent.
class GifWriter::Encoder {
 public:
  explicit Encoder(const std::string& path) : path_(path), file_(path) {
    int error = 0;
    gif_.reset(EGifOpen(this, collect, &error));
    if (!gif_) fail(GifErrorString(error));
    EGifSetGifVersion(gif_.get(), true);
  }

  void add_frame(const Picture& image, double seconds) {
    if (shown_.empty()) start(image);
    if (image.width != gif_->SWidth || image.height != gif_->SHeight ||
        image.pixels.size() != shown_.size()) {
      fail("its frames differ in size");
    }
    Palette::Counts counts;
    const CellRect changed = count_changes(image, counts);
    const Palette palette(counts, 255);
    const auto transparent = static_cast<GifPixelType>(palette.colours().size());
    put_timing(seconds, transparent);
    put_description(changed, palette);
    put_pixels(image, changed, palette, transparent);
    file_.write(std::exchange(bytes_, {}));
  }

  void finish() {
    if (shown_.empty()) fail("it has no frames");
    gif_.reset();
    file_.write(bytes_);
    file_.commit();
  }

 private:
  static constexpr std::uint32_t colour_bits = 0xFFFFFF;
  static constexpr std::uint32_t no_colour = ~colour_bits;

  struct Closer {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  // An exception must not pass through giflib, so the file is written between its calls.
  static int collect(GifFileType* gif, const GifByteType* bytes, int count) noexcept {
    try {
      static_cast<Encoder*>(gif->UserData)->bytes_.append(bytes, bytes + count);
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
    check(EGifPutScreenDesc(gif_.get(), image.width, image.height, 8, 0, nullptr));
    constexpr std::string_view looping = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), looping.size(), looping.data()));
    check(EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
  }

  // Returns the rectangle that holds them, which a frame needs to be at least one pixel.
  CellRect count_changes(const Picture& image, Palette::Counts& counts) const {
    CellRect changed;
    std::uint32_t recent_colour = no_colour;
    std::uint32_t* recent_count = nullptr;
    std::size_t at = 0;
    for (int y = 0; y < image.height; ++y) {
      int first = image.width;
      int last = -1;
      for (int x = 0; x < image.width; ++x, ++at) {
        const std::uint32_t colour = image.pixels[at] & colour_bits;
        if (colour == shown_[at]) continue;
        if (colour != std::exchange(recent_colour, colour)) recent_count = &counts[colour];
        ++*recent_count;
        first = std::min(first, x);
        last = x;
      }
      if (last >= 0) changed = changed.united({first, y, last - first + 1, 1});
    }
    return changed.empty() ? CellRect{0, 0, 1, 1} : changed;
  }

  void put_timing(double seconds, int transparent) {
    const double hundredths = std::fmin(std::fmax(std::round(seconds * 100), 2), 65535);
    const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                       .DelayTime = static_cast<int>(hundredths),
                                       .TransparentColor = transparent};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
  }

  void put_description(const CellRect& area, const Palette& palette) {
    std::array<GifColorType, 256> table{};
    std::ranges::transform(palette.colours(), table.begin(), [](std::uint32_t colour) {
      return GifColorType{static_cast<GifByteType>(colour >> 16),
                          static_cast<GifByteType>(colour >> 8), static_cast<GifByteType>(colour)};
    });
    const int bits = std::max(1, static_cast<int>(std::bit_width(palette.colours().size())));
    const ColorMapObject map{.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = table.data()};
    check(EGifPutImageDesc(gif_.get(), static_cast<int>(area.x), static_cast<int>(area.y),
                           static_cast<int>(area.width), static_cast<int>(area.height), false,
                           &map));
  }

  void put_pixels(const Picture& image, const CellRect& area, const Palette& palette,
                  GifPixelType transparent) {
    std::vector<GifPixelType> line(area.width);
    std::uint32_t recent_colour = no_colour;
    GifPixelType recent_index = 0;
    for (std::int64_t y = area.y; y < area.bottom(); ++y) {
      std::size_t at = y * image.width + area.x;
      for (GifPixelType& index : line) {
        const std::uint32_t colour = image.pixels[at] & colour_bits;
        index = transparent;
        if (colour == std::exchange(shown_[at++], colour)) continue;
        if (colour != std::exchange(recent_colour, colour)) recent_index = palette.index_of(colour);
        index = recent_index;
      }
      check(EGifPutLine(gif_.get(), line.data(), static_cast<int>(line.size())));
    }
  }

  std::string path_;
  SafeFile file_;
  std::string bytes_;
  std::vector<std::uint32_t> shown_;  // The last frame, before its colours were reduced.
  std::unique_ptr<GifFileType, Closer> gif_;
};

GifWriter::GifWriter(const std::string& path) : encoder_(std::make_unique<Encoder>(path)) {}
GifWriter::~GifWriter() = default;

void GifWriter::add_frame(const Picture& image, double seconds) {
  encoder_->add_frame(image, seconds);
}

void GifWriter::finish() {
  encoder_->finish();
}

}  // namespace petri
