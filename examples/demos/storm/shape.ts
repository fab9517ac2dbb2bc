// The shape and the sizes of a storm, which the page and the queues' thread both know.

export const DATAFLOW_COUNT = 4;

/** The operators of one pipeline, in path order. */
export const STAGES = ["source", "filter", "reduce", "sink"];

export const OPERATOR_STOPS = [64, 256, 512, 1024, 2048, 4096];

/** The last holds the tallest ramp, the highest rate for the longest interval, in either store. */
export const CAP_STOPS = [2 ** 11, 2 ** 14, 2 ** 17, 2 ** 20, 2 ** 23, 2 ** 26, 2 ** 29];
