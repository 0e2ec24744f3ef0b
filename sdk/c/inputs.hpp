#pragma once

#include <sortie/sortie.h>

#include "shared/client/udp_client.hpp"

// From what a C caller gives. Each throws InputError.
namespace sortie::c_api {

ClientOptions options_of(const sortie_options& given);
LinkProfile link_of(const sortie_options& given);
Controls controls_of(const sortie_input& input);

}  // namespace sortie::c_api
