#include "sdk/c/standard_environment.hpp"

namespace sortie::c_api {

StandardEnvironment::StandardEnvironment() {
    std::fegetenv(&arithmetic_);
    std::fesetenv(FE_DFL_ENV);
}

StandardEnvironment::~StandardEnvironment() {
    std::fesetenv(&arithmetic_);
}

}  // namespace sortie::c_api
