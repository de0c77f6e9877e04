#include "base/text.h"
#include "formats/film_file.h"

namespace petri {

std::optional<FilmFormat> film_format_for(std::string_view path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".mp4")) return FilmFormat::Mp4;
  if (name.ends_with(".webm")) return FilmFormat::Webm;
  if (image_format_for(path) == ImageFormat::Gif) return FilmFormat::Gif;
  return std::nullopt;
}

int frames_per_second(FilmFormat format) {
  return format == FilmFormat::Gif ? 30 : 60;
}

std::unique_ptr<FilmWriter> make_film_writer(const std::string& path, Encoding encoding) {
  const std::optional<FilmFormat> format = film_format_for(path);
  if (!format) throw Error(path + ": a film's name must end in .mp4, .webm or .gif");
  return format == FilmFormat::Gif ? make_gif_writer(path)
                                   : make_video_writer(path, *format, encoding);
}

}  // namespace petri
