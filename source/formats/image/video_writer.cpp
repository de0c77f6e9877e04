#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/os/child_process.h"
#include "base/os/files.h"
#include "base/text.h"
#include "formats/film_file.h"

namespace petri {
namespace {

std::vector<std::string> ffmpeg_arguments(FilmFormat format, Encoding encoding,
                                          const std::string& output_path) {
  const bool is_live = encoding == Encoding::Live;
  // Frames that wait for later ones would spoil the length of a film whose frames are uneven.
  const std::string codec =
      format == FilmFormat::Mp4
          ? fmt::format("-f mp4 -movflags +faststart -c:v libx264 -crf 18 -preset {}",
                        is_live ? "ultrafast -bf 0" : "veryfast")
          : "-f webm -c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 -deadline realtime -cpu-used 6";
  // Players need even sides and colour at half the size, and guess the colours unless told.
  const std::string line = fmt::format(
      "-loglevel error -xerror -f ivf -c:v rawvideo -i pipe:0 -fps_mode passthrough "
      "-enc_time_base 1:{} "
      "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p "
      "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv {} -y",
      frames_per_second(format), codec);
  const std::vector<std::string_view> words = split(line, " ");
  std::vector<std::string> arguments(words.begin(), words.end());
  arguments.push_back("file:" + output_path);
  return arguments;
}

std::string lowest_bytes_first(std::uint64_t number, int count) {
  std::string bytes;
  for (; count > 0; --count, number >>= 8) bytes += static_cast<char>(number & 255);
  return bytes;
}

// The pixels go to ffmpeg as they are, in the plainest wrapping that gives each frame a time of its
// own: IVF. So a frame that lasts long is sent, and encoded, only once.
class VideoWriter : public FilmWriter {
 public:
  VideoWriter(const std::string& path, FilmFormat format, Encoding encoding)
      : path_(path),
        ticks_per_second_(frames_per_second(format)),
        file_(path),
        ffmpeg_("ffmpeg", ffmpeg_arguments(format, encoding, file_.path_for_other_program())) {}

  void add_frame(const Picture& image, double seconds, const Checkpoint& checkpoint) override {
    const std::string_view pixels(reinterpret_cast<const char*>(image.pixels.data()),
                                  image.pixels.size() * sizeof(std::uint32_t));
    std::string header = tick_ < 0 ? film_header(image) : "";
    if (tick_ < 0) size_ = {image.width, image.height};
    if (size_ != std::pair(image.width, image.height)) fail("its frames differ in size");
    tick_ = std::max<std::int64_t>(tick_ + 1, std::llround(length_seconds_ * ticks_per_second_));
    length_seconds_ += seconds;
    header += lowest_bytes_first(pixels.size(), 4) + lowest_bytes_first(tick_, 8);
    naming_the_film([&] {
      ffmpeg_.write(header, checkpoint);
      ffmpeg_.write(pixels, checkpoint);
    });
  }

  void finish(const Checkpoint& checkpoint) override {
    if (tick_ < 0) fail("it has no frames");
    naming_the_film([&] { ffmpeg_.finish(checkpoint); });
    file_.commit();
  }

 private:
  std::string film_header(const Picture& image) const {
    constexpr int header_bytes = 32;
    const char* const layout = std::endian::native == std::endian::little ? "BGRA" : "ARGB";
    return "DKIF" + lowest_bytes_first(0, 2) + lowest_bytes_first(header_bytes, 2) + layout +
           lowest_bytes_first(image.width, 2) + lowest_bytes_first(image.height, 2) +
           lowest_bytes_first(ticks_per_second_, 4) + lowest_bytes_first(1, 4) +
           lowest_bytes_first(0, 8);
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("cannot write {}: {}", path_, cause));
  }

  void naming_the_film(const std::function<void()>& work) const {
    try {
      work();
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      fail(error.what());
    }
  }

  std::string path_;
  int ticks_per_second_;
  SafeFile file_;
  ChildProcess ffmpeg_;  // It has ended before its file goes.
  std::pair<int, int> size_;
  std::int64_t tick_ = -1;  // Of the last frame.
  double length_seconds_ = 0;
};

}  // namespace

std::unique_ptr<FilmWriter> make_video_writer(const std::string& path, FilmFormat format,
                                              Encoding encoding) {
  return std::make_unique<VideoWriter>(path, format, encoding);
}

}  // namespace petri
