import type { SourceFeature } from "../sources/source-feature.ts";

export const insightsFeature: SourceFeature = {};
