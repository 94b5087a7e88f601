import { getResponse, type RequestHandler } from "msw";

/** A `fetch` that MSW handlers answer, and that can be cancelled like the real one. */
export function fetchFrom(handlers: RequestHandler[]): typeof fetch {
  return (input, init) =>
    new Promise((resolve, reject) => {
      const request = new Request(input, init);
      request.signal.throwIfAborted();
      request.signal.addEventListener("abort", () => reject(request.signal.reason));
      getResponse(handlers, request).then(
        (response) => (response ? resolve(response) : reject(new TypeError("No mock answers this request."))),
        reject,
      );
    });
}
