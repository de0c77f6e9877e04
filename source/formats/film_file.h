#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/checkpoint.h"
#include "formats/image_file.h"

namespace petri {

enum class FilmFormat { Mp4, Webm, Gif };

// By extension, in any letter case.
std::optional<FilmFormat> film_format_for(std::string_view path);
// The most that are worth giving it.
int frames_per_second(FilmFormat format);

// A film that is written a frame at a time. The file is replaced by finish(); without that call it
// stays as it was. Every failure is an Error, and a checkpoint that stops a wait gives Cancelled.
class FilmWriter {
 public:
  FilmWriter() = default;
  FilmWriter(const FilmWriter&) = delete;
  FilmWriter& operator=(const FilmWriter&) = delete;
  virtual ~FilmWriter() = default;

  // All frames have one size. What the format must round off `seconds` goes to the next frame, so
  // the film keeps time.
  virtual void add_frame(const Picture& image, double seconds, const Checkpoint& checkpoint) = 0;
  // Needs at least one frame.
  virtual void finish(const Checkpoint& checkpoint) = 0;
};

// Live makes a larger file, and takes less of the processor from whatever is being filmed.
enum class Encoding { Careful, Live };

// It loops for ever, and has at most 65535 pixels a side. Frames of up to 255 colours are exact. A
// frame lasts at least 0.02 s, as browsers slow down anything shorter.
std::unique_ptr<FilmWriter> make_gif_writer(const std::string& path);
// The program ffmpeg writes it, or else this throws MissingProgram. An odd side gains a pixel.
std::unique_ptr<FilmWriter> make_video_writer(const std::string& path, FilmFormat format,
                                              Encoding encoding);
// Either, by extension.
std::unique_ptr<FilmWriter> make_film_writer(const std::string& path, Encoding encoding);

}  // namespace petri
