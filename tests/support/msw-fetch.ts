import { getResponse } from "msw";

/**
 * A `fetch` that MSW handlers answer, with no interception to share between tests.
 * The first match in the list, as it is at that moment, wins.
 */
export const fetchFrom = (handlers) => async (url, init) => {
  const response = await getResponse(handlers, new Request(url, init));
  if (!response || response.type === "error") throw new TypeError("Failed to fetch");
  return response;
};
