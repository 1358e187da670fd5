/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "fixtures.h"
#include "mock-service.h"
#include "models/pb-endpoint.h"
#include "models/pb-provider.h"

#define KEY "sk-very-secret"
#define AT_ONCE "Retry-After", "0"

static PbEndpoint *
open_endpoint (const char *url, const char *key, GError **error)
{
  return pb_endpoint_new (&(PbServiceAccess){ PB_API_CHAT_COMPLETIONS, url, key }, error);
}

static PbProvider *
open_provider (MockService *service, PbApi api, const char *dialect)
{
  g_autoptr (SoupSession) session = pb_http_session_new ();

  return pb_provider_new (&(PbServiceAccess){ api, service->url, KEY, dialect }, session, NULL);
}

static void
stop_cb (const char *reason, gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

/* A pause cancels @cancellable (nullable). */
static void
begin_reply (MockService *service, PbApi api, GCancellable *cancellable, GAsyncResult **result)
{
  g_autoptr (PbProvider) provider = open_provider (service, api, NULL);
  g_autoptr (PbChat) chat = pb_chat_new ();

  pb_provider_reply_async (provider,
                           &(PbModelRequest){ "m", pb_chat_get_messages (chat),
                                              .sampling = { TRUE, 0.5 }, .pause_func = stop_cb,
                                              .pause_data = cancellable },
                           pb_chat_begin_reply (chat, "m"), cancellable, keep_result, result);
}

static GError *
finish_reply (GAsyncResult **result)
{
  g_autoptr (GObject) provider = g_async_result_get_source_object (wait_for_result (result));
  GError *error = NULL;

  pb_provider_reply_finish (PB_PROVIDER (provider), *result, &error);
  return error;
}

static GError *
ask (MockService *service, PbApi api)
{
  g_autoptr (GAsyncResult) result = NULL;

  begin_reply (service, api, NULL, &result);
  return finish_reply (&result);
}

static void
test_addresses (void)
{
  static const char *const cases[][2] = {
    { " http://h:8080/v1/ \n", "http://h:8080/v1/models" },
    { "HTTPS://h/v1/chat/completions/", "https://h/v1/models" },
    { "http://h/v1/models#top", "http://h/v1/models" },
    { "http://[::1]:1", "http://[::1]:1/models" },
    { "http://h/a%20b/v1/?version=2", "http://h/a%20b/v1/models?version=2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PbEndpoint) endpoint = open_endpoint (cases[i][0], NULL, NULL);
      g_autofree char *url = pb_endpoint_dup_url (endpoint, "models");

      g_assert_cmpstr (url, ==, cases[i][1]);
    }
}

static void
test_bad_addresses (void)
{
  static const char *const addresses[] = {
    "", "localhost:11434", "ftp://h/", "http://", "http://a b/", "\xff", "http://kim:hunter2@h/v1"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (addresses); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (open_endpoint (addresses[i], NULL, &error));
      g_assert_error (error, PB_MODEL_ERROR, PB_MODEL_ERROR_ADDRESS);
      g_assert_null (strstr (error->message, "hunter2"));
    }
}

static void
test_keys (void)
{
  g_autoptr (PbEndpoint) endpoint = open_endpoint ("http://h", " " KEY "\n", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (endpoint->key, ==, KEY);
  g_assert_null (open_endpoint ("http://h", "two\nlines", &error));
  g_assert_error (error, PB_MODEL_ERROR, PB_MODEL_ERROR_KEY);
}

static void
test_failures (void)
{
  static const struct
  {
    MockAnswer answer;
    int code;
    guint requests;
    const char *words;
  } cases[] = {
    { { 401, "{'error':{'message':'Bad " KEY "'}}" },
      PB_MODEL_ERROR_KEY,
      1,
      "Preferences.\nBad ***" },
    { { 404, "{'error':'No such model'}" }, PB_MODEL_ERROR_MODEL, 1, "Choose another" },
    { { 404, "{'detail':'Not Found'}" }, PB_MODEL_ERROR_ADDRESS, 1, "/v1.\nNot Found" },
    { { 400, "[{'error':{'message':'Too long'}}]" }, PB_MODEL_ERROR_SERVICE, 1, "\nToo long" },
    { { 400, "{'error':'m does not support tools'}" }, PB_MODEL_ERROR_NO_TOOLS, 1, "tools" },
    { { 400, "{'error':'Incorrect API key provided'}" },
      PB_MODEL_ERROR_KEY,
      1,
      "refused the API key" },
    { { 400, "{'message':'Invalid model: m'}" }, PB_MODEL_ERROR_MODEL, 1, "“m”" },
    { { 500, "Oops", "x-should-retry", "false" }, PB_MODEL_ERROR_SERVICE, 1, "Oops" },
    { { 200, "{'hello':1}" }, PB_MODEL_ERROR_ADDRESS, 1, "does not answer like a model service" },
    { { 307, "{}", "Location", "/again" }, PB_MODEL_ERROR_ADDRESS, 6, "redirects to" },
    { { 503, "Loading", AT_ONCE }, PB_MODEL_ERROR_SERVICE, 4, "moment.\nLoading" },
    { { 429, "Wait", "Retry-After", "3600" }, PB_MODEL_ERROR_SERVICE, 1, "HTTP 429" },
    { { 429, "{'error':{'code':'insufficient_quota'}}", AT_ONCE },
      PB_MODEL_ERROR_SERVICE,
      1,
      "no credit" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (MockService) service = mock_service_new ();
      g_autoptr (GError) error = NULL;

      mock_service_set_answers (service, &cases[i].answer, 1);
      error = ask (service, PB_API_CHAT_COMPLETIONS);
      g_assert_error (error, PB_MODEL_ERROR, cases[i].code);
      assert_contains (error->message, cases[i].words);
      g_assert_cmpuint (service->requests->len, ==, cases[i].requests);
    }
}

static void
test_request_is_sent_again (void)
{
  g_autoptr (MockService) service = mock_service_new ();
  g_autoptr (GError) error = NULL;

  mock_service_script (service, { 429, "{}", "Retry-After", "Thu, 01 Jan 2015 00:00:00 GMT" },
                       { 308, "{}", "Location", "/v2" },
                       { 200, "{'choices':[{'message':{'content':'Unstreamed'}}]}" });
  error = ask (service, PB_API_CHAT_COMPLETIONS);

  g_assert_no_error (error);
  g_assert_cmpuint (service->requests->len, ==, 3);
  g_assert_cmpstr (service->requests->pdata[2], ==, service->requests->pdata[0]);
}

static void
test_stop_ends_the_pause (void)
{
  g_autoptr (MockService) service = mock_service_new ();
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  mock_service_script (service, { 503, "{}", "Retry-After", "60" });
  begin_reply (service, PB_API_CHAT_COMPLETIONS, stop, &result);
  error = finish_reply (&result);

  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (service->requests->len, ==, 1);
}

static void
test_silence (void)
{
  g_autoptr (MockService) service = mock_service_new ();
  g_autoptr (SoupSession) session = pb_http_session_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  mock_service_script (service, { 200, "{", .stays_open = TRUE });
  pb_http_send_async (session, &(PbHttpRequest){ .url = service->url, .silence_seconds = 1 }, NULL,
                      keep_result, &result);

  g_assert_null (pb_http_send_finish (wait_for_result (&result), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
}

static void
test_local_patience (void)
{
  g_autoptr (PbEndpoint) local = open_endpoint ("http://localhost:11434/v1", NULL, NULL);
  g_autoptr (PbEndpoint) hosted = open_endpoint ("https://models.example/v1", NULL, NULL);

  g_assert_cmpuint (pb_endpoint_get_patience (local), ==, 3600);
  g_assert_cmpuint (pb_endpoint_get_patience (hosted), ==, 300);
}

static void
test_too_long (void)
{
  static const char *const bodies[] = {
    "{'error':{'message':'prompt is too long: 900 tokens > 800 maximum'}}",
    "{'error':{'type':'exceed_context_size_error','n_prompt_tokens':900,'n_ctx':800}}",
    "{'message':'The maximum context length is 800 tokens. Your messages resulted in 900 tokens.'}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (bodies); i++)
    {
      g_autoptr (MockService) service = mock_service_new ();
      g_autoptr (GError) error = NULL;
      MockAnswer answer = { 400, bodies[i] };

      mock_service_set_answers (service, &answer, 1);
      error = ask (service, PB_API_CHAT_COMPLETIONS);
      g_assert_error (error, PB_MODEL_ERROR, PB_MODEL_ERROR_TOO_LONG);
      g_assert_cmpint (pb_model_error_get_sizes (error).prompt, ==, 900);
      g_assert_cmpint (pb_model_error_get_sizes (error).limit, ==, 800);
    }
}

static void
test_refused_members (void)
{
  static const struct
  {
    PbApi api;
    const char *refusal;
    const char *member;
  } cases[] = {
    { PB_API_CHAT_COMPLETIONS, "Unsupported value: temperature", "temperature" },
    { PB_API_MESSAGES, "max_tokens: 32000 > 8192, which is the maximum", "32000" },
    { PB_API_MESSAGES, "adaptive thinking is not supported on this model", "thinking" },
    { PB_API_MESSAGES, "thinking.block_binding: Extra inputs are not permitted", "drop_block" },
    { PB_API_RESPONSES, "{'error':{'param':'reasoning.summary'}}", "summary" },
    { PB_API_RESPONSES, "Encrypted content is not supported with this model", "reasoning" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (MockService) service = mock_service_new ();
      g_autoptr (GError) error = NULL;
      MockAnswer answers[] = { { 400, cases[i].refusal },
                               { 200, "{'choices':[],'type':'message','output':[]}" } };

      mock_service_set_answers (service, answers, 2);
      error = ask (service, cases[i].api);
      g_assert_no_error (error);
      assert_contains (service->requests->pdata[0], cases[i].member);
      g_assert_null (strstr (service->requests->pdata[1], cases[i].member));
    }
}

static void
test_descriptions (void)
{
  static const struct
  {
    PbApi api;
    const char *dialect;
    MockAnswer answers[2];
    const char *expected; /* title, context, output, then images, tools and reasoning */
  } cases[] = {
    { PB_API_MESSAGES,
      NULL,
      { { 200, "{'data':[{'id':'a'}],'has_more':true,'last_id':'a'}" },
        { 200, "{'data':[{'id':'m','display_name':'M','max_input_tokens':9,'max_tokens':3,'"
               "capabilities':{'image_input':{'supported':true}}}]}" } },
      "M 9 3 y??" },
    { PB_API_OLLAMA,
      NULL,
      { { 200, "{'capabilities':['tools'],'model_info':{'general.architecture':'q','q.context_"
               "length':9}}" } },
      "m 9 0 nyn" },
    { PB_API_CHAT_COMPLETIONS,
      NULL,
      { { 200, "{'data':[{'id':'m','name':'M','context_length':9,'architecture':{'input_modalities'"
               ":['text']},'supported_parameters':['reasoning']}]}" } },
      "M 9 0 nny" },
    { PB_API_CHAT_COMPLETIONS,
      "gemini",
      { { 200, "{'data':[{'id':'models/m','display_name':'M'}]}" } },
      "M 0 0 ???" },
    { PB_API_CHAT_COMPLETIONS,
      NULL,
      { { 200, "{'data':[{'id':'file','owned_by':'llamacpp'}]}" },
        { 200, "{'default_generation_settings':{'n_ctx':9},'modalities':{'vision':true},'chat_"
               "template_caps':{'supports_tools':false}}" } },
      "m 9 0 yn?" },
    { PB_API_CHAT_COMPLETIONS,
      "lm-studio",
      { { 200, "{'data':[{'id':'m'}]}" },
        { 200, "{'models':[{'key':'m','loaded_instances':[{'config':{'context_length':9}}]}]}" } },
      "m 9 0 ???" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (MockService) service = mock_service_new ();
      g_autoptr (PbProvider) provider = open_provider (service, cases[i].api, cases[i].dialect);
      g_autoptr (GAsyncResult) result = NULL;
      g_autoptr (PbModelInfo) info = NULL;
      g_autofree char *facts = NULL;

      mock_service_set_answers (service, cases[i].answers, 2);
      pb_provider_describe_async (provider, "m", NULL, keep_result, &result);
      info = pb_provider_describe_finish (provider, wait_for_result (&result), NULL);
      facts = g_strdup_printf ("%s %d %d %c%c%c", info->title, (int) info->context_size,
                               (int) info->output_limit, "?ny"[info->images], "?ny"[info->tools],
                               "?ny"[info->reasoning]);
      g_assert_cmpstr (facts, ==, cases[i].expected);
    }
}

static void
test_listing_keeps_context_size (void)
{
  g_autoptr (MockService) service = mock_service_new ();
  g_autoptr (PbProvider) provider = open_provider (service, PB_API_OLLAMA, NULL);
  g_autoptr (GAsyncResult) described = NULL;
  g_autoptr (GAsyncResult) listed = NULL;
  g_autoptr (GPtrArray) models = NULL;

  mock_service_script (service,
                       { 200, "{'model_info':{'general.architecture':'q','q.context_length':9}}" },
                       { 200, "{'models':[{'name':'m','model':'m'}]}" });
  pb_provider_describe_async (provider, "m", NULL, keep_result, &described);
  pb_model_info_free (pb_provider_describe_finish (provider, wait_for_result (&described), NULL));
  pb_provider_list_models_async (provider, NULL, keep_result, &listed);
  models = pb_provider_list_models_finish (provider, wait_for_result (&listed), NULL);

  g_assert_cmpuint (models->len, ==, 1);
  g_assert_cmpint (pb_provider_get_context_size (provider, "m"), ==, 9);
}

static void
test_bases_without_version (void)
{
  g_autofree char *messages =
      pb_api_normalize_url (PB_API_MESSAGES, "http://h/api/v1/messages/", NULL);
  g_autofree char *ollama = pb_api_normalize_url (PB_API_OLLAMA, "http://h/api/chat", NULL);

  g_assert_cmpstr (messages, ==, "http://h/api");
  g_assert_cmpstr (ollama, ==, "http://h");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/provider/addresses", test_addresses);
  g_test_add_func ("/provider/bad-addresses", test_bad_addresses);
  g_test_add_func ("/provider/keys", test_keys);
  g_test_add_func ("/provider/failures", test_failures);
  g_test_add_func ("/provider/request-is-sent-again", test_request_is_sent_again);
  g_test_add_func ("/provider/stop-ends-the-pause", test_stop_ends_the_pause);
  g_test_add_func ("/provider/silence", test_silence);
  g_test_add_func ("/provider/local-patience", test_local_patience);
  g_test_add_func ("/provider/too-long", test_too_long);
  g_test_add_func ("/provider/refused-members", test_refused_members);
  g_test_add_func ("/provider/descriptions", test_descriptions);
  g_test_add_func ("/provider/listing-keeps-context-size", test_listing_keeps_context_size);
  g_test_add_func ("/provider/bases-without-version", test_bases_without_version);
  return g_test_run ();
}
