#pragma once

#include "sdk/c/calls.hpp"
#include "shared/client/udp_client.hpp"

// These convert what a C caller gives, and throw InputError.
namespace sortie::c_api {

ClientOptions options_of(const sortie_options& given);
LinkProfile link_of(const sortie_options& given);
Time longest_stall_of(const sortie_options& given);
Controls controls_of(const sortie_input& input);

}  // namespace sortie::c_api
