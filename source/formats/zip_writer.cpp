#include "formats/zip_writer.h"

#include <minizip/zip.h>

#include <limits>
#include <new>
#include <utility>

#include "formats/zip_bytes.h"

namespace petri {
namespace {

// In UTC, since the format has no time zone.
zip_fileinfo zip_info_at(ZipWriter::Time time) {
  using namespace std::chrono;
  const year_month_day date(floor<days>(time));
  const hh_mm_ss clock(floor<seconds>(time) - floor<days>(time));
  zip_fileinfo info{};
  using Field = decltype(info.tmz_date.tm_sec);  // It differs by version.
  info.tmz_date = {
      static_cast<Field>(clock.seconds().count()),    static_cast<Field>(clock.minutes().count()),
      static_cast<Field>(clock.hours().count()),      static_cast<Field>(unsigned{date.day()}),
      static_cast<Field>(unsigned{date.month()} - 1), static_cast<Field>(int{date.year()})};
  constexpr unsigned long ordinary_file_mode = 0100644;
  info.external_fa = ordinary_file_mode << 16;
  return info;
}

}  // namespace

ZipWriter::ZipWriter(Output output)
    : output_(std::move(output)), tail_(std::make_unique<ZipBytes>()) {
  zlib_filefunc64_def file = tail_->as_file();
  zip_ = zipOpen2_64("zip", APPEND_STATUS_CREATE, nullptr, &file);
  if (zip_ == nullptr) throw std::bad_alloc();
}

ZipWriter::~ZipWriter() {
  if (zip_ != nullptr) zipClose(zip_, nullptr);
}

void ZipWriter::add(const std::string& name, std::string_view bytes, Time written,
                    const Checkpoint& checkpoint) {
  constexpr std::size_t piece_bytes = 1 << 16;
  constexpr int memory_level = 8;
  // Without the first, Debian's unzip takes no notice of the second.
  constexpr unsigned long made_on_unix = 3 << 8 | 20;
  constexpr unsigned long name_is_utf8 = 1 << 11;
  const zip_fileinfo info = zip_info_at(written);
  const bool needs_zip64 = bytes.size() > std::size_t{std::numeric_limits<std::int32_t>::max()};
  int status = zipOpenNewFileInZip4_64(zip_, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                       Z_DEFLATED, Z_BEST_SPEED, 0, -MAX_WBITS, memory_level,
                                       Z_DEFAULT_STRATEGY, nullptr, 0, made_on_unix, name_is_utf8,
                                       needs_zip64 ? 1 : 0);
  for (std::size_t done = 0; status == ZIP_OK && done < bytes.size(); done += piece_bytes) {
    checkpoint.throw_if_stopped(static_cast<double>(done) / static_cast<double>(bytes.size()));
    const std::string_view piece = bytes.substr(done, piece_bytes);
    status = zipWriteInFileInZip(zip_, piece.data(), static_cast<unsigned>(piece.size()));
  }
  put_out(status == ZIP_OK ? zipCloseFileInZip(zip_) : status);
}

void ZipWriter::finish() {
  put_out(zipClose(std::exchange(zip_, nullptr), nullptr));
}

// minizip writes only to memory, so that is all that it can lack.
void ZipWriter::put_out(int status) {
  if (status != ZIP_OK) throw MemoryError("there is not enough free memory to make the zip file");
  tail_->start += tail_->bytes.size();
  output_(std::exchange(tail_->bytes, {}));
}

}  // namespace petri
