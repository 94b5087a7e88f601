import { fetchFrom } from "../support/msw-fetch.ts";

/** Bare requests to a mock, as a client other than ours might make them. */
export const callerOf = (mock, url) => async (method, path, body, headers) => {
  const response = await fetchFrom(mock.handlers)(url + path, { method, headers, body: body && JSON.stringify(body) });
  return { status: response.status, body: await response.json() };
};
