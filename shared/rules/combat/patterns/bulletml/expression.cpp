#include "shared/rules/combat/patterns/bulletml/expression.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "shared/core/error.hpp"

namespace sortie::bulletml {
namespace {

using Op = Expression::Op;

class ExpressionParser {
public:
    explicit ExpressionParser(std::string_view text) : rest_(text) {}

    Expression parse() {
        sum();
        skip_space();
        if (!rest_.empty()) refuse("an operator");
        return std::move(result_);
    }

private:
    void sum() {
        product();
        for (bool plus = false; (plus = take("+")) || take("-");) {
            product();
            emit(plus ? Op::add : Op::subtract);
        }
    }

    void product() {
        factor();
        for (bool times = false; (times = take("*")) || take("/");) {
            factor();
            emit(times ? Op::multiply : Op::divide);
        }
    }

    void factor() {
        if (++depth_ > max_expression_terms) refuse_length();
        if (take("-")) {
            factor();
            emit(Op::negate);
        } else if (take("+")) {
            factor();
        } else if (take("(")) {
            sum();
            if (!take(")")) refuse("')'");
        } else if (take("$rank")) {
            emit(Op::rank);
        } else if (take("$rand")) {
            emit(Op::rand);
        } else if (take("$")) {
            if (!at_digit() || rest_[0] == '0') refuse("$rank, $rand or $1 to $9");
            emit(Op::param, take_digit() - 1);
        } else {
            emit(Op::number, number());
        }
        --depth_;
    }

    /// Read here because strtod depends on the locale. It is exact up to 15 digits.
    double number() {
        constexpr int most_digits = 40;
        double digits = 0;
        double divisor = 1;
        int count = 0;
        for (; at_digit(); ++count) digits = digits * 10 + take_digit();
        if (rest_.starts_with('.')) {
            rest_.remove_prefix(1);
            for (; at_digit(); ++count, divisor *= 10) digits = digits * 10 + take_digit();
        }
        if (count == 0 || count > most_digits) refuse("a number, $rank, $rand or $1 to $9");
        return digits / divisor;
    }

    bool at_digit() const { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; }

    int take_digit() {
        const int digit = static_cast<unsigned char>(rest_[0]) - '0';
        rest_.remove_prefix(1);
        return digit;
    }

    void skip_space() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    }

    bool take(std::string_view token) {
        skip_space();
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    void emit(Op op, double value = 0) {
        if (result_.terms.size() == max_expression_terms) refuse_length();
        result_.terms.push_back({op, value});
    }

    [[noreturn]] void refuse(std::string_view expected) const {
        if (rest_.empty()) throw InputError{"the expression ends where it needs {}", expected};
        throw InputError{"expected {} at '{}'", expected, rest_.substr(0, 20)};
    }

    [[noreturn]] static void refuse_length() {
        throw InputError{"an expression may have at most {} terms", max_expression_terms};
    }

    std::string_view rest_;
    Expression result_;
    std::size_t depth_ = 0;
};

double combine(Op op, double left, double right) {
    if (op == Op::add) return left + right;
    if (op == Op::subtract) return left - right;
    return op == Op::multiply ? left * right : left / right;
}

}  // namespace

Expression Expression::parse(std::string_view text) {
    return ExpressionParser{text}.parse();
}

double Expression::evaluate(const Variables& variables) const {
    std::array<double, max_expression_terms> stack;
    stack[0] = 0;
    std::size_t size = 0;
    for (const auto& [op, value] : terms) {
        switch (op) {
            case Op::number: stack[size++] = value; break;
            case Op::rank: stack[size++] = variables.rank; break;
            case Op::rand:
                stack[size++] =
                    variables.fixed_rand ? *variables.fixed_rand : variables.random.fraction();
                break;
            case Op::param: {
                const auto index = static_cast<std::size_t>(value);
                stack[size++] = index < variables.params.size() ? variables.params[index] : 1;
                break;
            }
            case Op::negate: stack[size - 1] = -stack[size - 1]; break;
            default: --size; stack[size - 1] = combine(op, stack[size - 1], stack[size]);
        }
    }
    return std::isnan(stack[0]) ? 0 : std::clamp(stack[0], -largest_value, largest_value);
}

}  // namespace sortie::bulletml
