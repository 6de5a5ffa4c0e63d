#include "compute/rules/rule.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace nimsweep {
namespace {

constexpr unsigned kSubtracts = kLeaveNone | kLeaveOne;

/// The code of a larger set has ranges.
constexpr std::size_t kMostAmountsWrittenOut = 256;

std::string hexadecimal(std::span<const unsigned> digits) {
  std::string text;
  for (const unsigned digit : digits) text += "0123456789ABCDEF"[digit];
  return text;
}

std::vector<Digit> non_zero(std::span<const unsigned> digits) {
  std::vector<Digit> used;
  for (Heap take = 0; take < std::ssize(digits); ++take) {
    if (digits[take] != 0) used.push_back({take, digits[take]});
  }
  return used;
}

/// Sorts `amounts`, drops repeats, and writes them as a code does.
std::string normalise_set(std::vector<Heap>& amounts) {
  std::ranges::sort(amounts);
  amounts.erase(std::unique(amounts.begin(), amounts.end()), amounts.end());
  if (amounts.size() <= kMostAmountsWrittenOut) return fmt::format("{}", fmt::join(amounts, ","));
  std::string text;
  for (std::size_t first = 0, last = 0; first < amounts.size(); first = ++last) {
    while (last + 1 < amounts.size() && amounts[last + 1] == amounts[last] + 1) ++last;
    text += fmt::format("{}{}", first == 0 ? "" : ",", amounts[first]);
    if (last > first) text += fmt::format("{}{}", last > first + 1 ? ".." : ",", amounts[last]);
  }
  return text;
}

bool is_member(InfiniteSet set, Heap amount) {
  const auto root = static_cast<Heap>(std::llround(std::sqrt(static_cast<double>(amount))));
  if (set == InfiniteSet::kSquares) return amount > 0 && root * root == amount;
  for (Heap factor = 2; factor <= root && factor < amount; ++factor) {
    if (amount % factor == 0) return false;
  }
  return amount > 1;
}

std::vector<Digit> members_to(InfiniteSet set, Heap last) {
  std::vector<Digit> members;
  if (set == InfiniteSet::kSquares) {
    for (Heap root = 1; root * root <= last; ++root) members.push_back({root * root, kSubtracts});
    return members;
  }
  std::vector<bool> composite(std::max<Heap>(last + 1, 0));
  for (Heap amount = 2; amount <= last; ++amount) {
    if (composite[amount]) continue;
    members.push_back({amount, kSubtracts});
    for (Heap times = amount; times <= last / amount; ++times) composite[times * amount] = true;
  }
  return members;
}

}  // namespace

Rule::Rule(std::string code, std::vector<Digit> digits, bool unequal, Tail tail, InfiniteSet set)
    : code_(std::move(code)),
      digits_(std::move(digits)),
      unequal_(unequal),
      tail_(std::move(tail)),
      set_(set) {
  for (const Digit& digit : digits_) all_bits_ |= digit.bits;
  for (const unsigned bits : tail_.bits) all_bits_ |= bits;
  if (set != InfiniteSet::kNone) all_bits_ = kSubtracts;
}

Rule RuleBuilder::octal(const std::vector<unsigned>& digits) {
  std::vector<Digit> used = non_zero(digits);
  std::string code = hexadecimal(digits);
  code.resize(std::max<Heap>(1, used.empty() ? 0 : used.back().take) + 1, '0');
  code.insert(code.begin() + 1, '.');
  return {std::move(code), std::move(used), false};
}

Rule RuleBuilder::endless(std::vector<unsigned> head, std::vector<unsigned> tail) {
  if (non_zero(tail).empty()) return octal(head);
  std::size_t period = 1;
  while (tail.size() % period != 0 ||
         !std::equal(tail.begin() + static_cast<Heap>(period), tail.end(), tail.begin())) {
    ++period;
  }
  tail.resize(period);
  // The tail takes over the end of the head, if that already follows it.
  std::size_t moved = 0;
  for (; head.size() > 1 && head.back() == tail[period - 1 - moved % period]; ++moved)
    head.pop_back();
  std::rotate(tail.begin(), tail.end() - static_cast<Heap>(moved % period), tail.end());
  std::string code = fmt::format("{}[{}]", hexadecimal(head).insert(1, "."), hexadecimal(tail));
  return {std::move(code), non_zero(head), false, {std::ssize(head), std::move(tail)}};
}

Rule RuleBuilder::subtraction(std::vector<Heap> amounts) {
  std::string code = fmt::format("sub({})", normalise_set(amounts));
  std::vector<Digit> digits;
  digits.reserve(amounts.size());
  for (const Heap take : amounts) digits.push_back({take, kSubtracts});
  return {std::move(code), std::move(digits), false};
}

Rule RuleBuilder::all_but(std::vector<Heap> amounts) {
  std::string code = fmt::format("allbut({})", normalise_set(amounts));
  std::vector<unsigned> head(amounts.back() + 1, kSubtracts);
  head[0] = 0;
  for (const Heap take : amounts) head[take] = 0;
  return {std::move(code), non_zero(head), false, {std::ssize(head), {kSubtracts}}};
}

Rule RuleBuilder::infinite(InfiniteSet set) {
  return {set == InfiniteSet::kSquares ? "sub(squares)" : "sub(primes)", {}, false, {}, set};
}

Rule RuleBuilder::grundy() { return {"grundy", {{0, kLeaveTwo}}, true}; }

std::vector<Heap> Rule::takes(unsigned bit) const {
  std::vector<Heap> result;
  for (const Digit& digit : digits_) {
    if ((digit.bits & bit) != 0) result.push_back(digit.take);
  }
  return result;
}

std::vector<Digit> Rule::digits_to(Heap last) const {
  if (set_ != InfiniteSet::kNone) return members_to(set_, last);
  std::vector<Digit> result(digits_.begin(),
                            std::ranges::upper_bound(digits_, last, {}, &Digit::take));
  for (Heap take = tail_.start; take <= last && tail_.governs(take); ++take) {
    if (const unsigned bits = digit(take); bits != 0) result.push_back({take, bits});
  }
  return result;
}

unsigned Rule::digit(Heap take) const {
  if (set_ != InfiniteSet::kNone) return take > 0 && is_member(set_, take) ? kSubtracts : 0;
  if (tail_.governs(take)) return tail_.bits[(take - tail_.start) % tail_.period()];
  const auto found = std::ranges::lower_bound(digits_, take, {}, &Digit::take);
  return found != digits_.end() && found->take == take ? found->bits : 0;
}

bool Rule::has_move(Heap heap) const {
  if (set_ != InfiniteSet::kNone) return heap >= (set_ == InfiniteSet::kSquares ? 1 : 2);
  const auto allows_move = [&](const Digit& digit) {
    const Heap rest = heap - digit.take;
    return ((digit.bits & kLeaveNone) != 0 && rest == 0) ||
           ((digit.bits & kLeaveOne) != 0 && rest > 0) ||
           ((digit.bits & kLeaveTwo) != 0 && max_smaller_part(rest) > 0) ||
           ((digit.bits & kLeaveThree) != 0 && rest >= 3);
  };
  for (const Digit& digit : digits_) {
    if (digit.take > heap) break;
    if (allows_move(digit)) return true;
  }
  // If any amount of the tail leaves some heaps, the least with the same digit does.
  for (Heap i = 0; i < tail_.period(); ++i) {
    if (allows_move({tail_.start + i, tail_.bits[i]})) return true;
  }
  return tail_.governs(heap) && (digit(heap) & kLeaveNone) != 0;
}

}  // namespace nimsweep
