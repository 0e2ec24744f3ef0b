#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "shared/core/random.hpp"

namespace sortie::bulletml {

inline constexpr std::size_t max_expression_terms = 256;

/// Every value is held within this either side of zero, so that no state can overflow.
inline constexpr double largest_value = 1e9;

/// What the variables of an expression stand for.
struct Variables {
    std::span<const double> params;
    double rank = 0;
    const double* fixed_rand = nullptr;  ///< Stands in for the stream.
    Random& random;
};

/// Arithmetic over numbers, $rank, $rand and $1 to $9, in postfix order.
struct Expression {
    enum class Op : std::uint8_t {
        number,
        rank,
        rand,
        param,
        negate,
        add,
        subtract,
        multiply,
        divide
    };
    struct Term {
        Op op = Op::number;
        double value = 0;  ///< The number, or the parameter's index.
    };

    std::vector<Term> terms;

    /// Throws InputError.
    static Expression parse(std::string_view text);

    /// A parameter that was not passed is 1, and what is not a number is 0.
    double evaluate(const Variables& variables) const;
};

}  // namespace sortie::bulletml
