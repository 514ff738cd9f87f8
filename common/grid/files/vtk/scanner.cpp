#include "common/grid/files/vtk/scanner.hpp"

#include "common/base/error.hpp"
#include "common/base/parse.hpp"

namespace quartet::vtk {
namespace {

constexpr std::size_t longest_number = 64;

Error cut_short() { return bad_input("it is cut short"); }

}  // namespace

std::string_view Scanner::required_word() {
  const std::string_view found = word();
  if (found.empty()) throw cut_short();
  return found;
}

bool Scanner::accept(std::string_view lower_case_keyword) {
  Scanner ahead = *this;
  const std::string_view next = ahead.word();
  if (next.size() != lower_case_keyword.size() || lower_case(next) != lower_case_keyword)
    return false;
  *this = ahead;
  return true;
}

Index Scanner::count() {
  return parse_count(required_word().substr(0, longest_number), 0, Index{1} << 53U);
}

double Scanner::real() { return parse_real(required_word().substr(0, longest_number)); }

std::string_view Scanner::peek_line() const {
  return file_.substr(place_, file_.find_first_of("\r\n", place_) - place_);
}

std::string_view Scanner::line() {
  const std::string_view text = peek_line();
  place_ += text.size();
  bytes(file_.substr(place_, 2) == "\r\n" ? 2 : 1);
  return text;
}

std::string_view Scanner::bytes(double count) {
  if (count > static_cast<double>(file_.size() - place_)) throw cut_short();
  const std::string_view taken = file_.substr(place_, static_cast<std::size_t>(count));
  place_ += taken.size();
  return taken;
}

}  // namespace quartet::vtk
