import { keepPreviousData, QueryClient, useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { toast } from "../ui/Toasts";
import { api, bodyOf } from "./client";
import { Problem } from "./problems";
import type { Asked, GetPath, Got, ItemOf } from "./types";

export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: 2000,
      networkMode: "always",
      retry: (failures, error) => failures < 2 && error instanceof Problem && error.isPassing,
    },
    mutations: { networkMode: "always" },
  },
});

interface Options {
  enabled?: boolean;
  /** Milliseconds between fresh looks. */
  every?: number | false;
  /** Shows the last result while one for other parameters loads. */
  steady?: boolean;
  /** Keeps nothing from an earlier visit. An editor must not start from an old copy. */
  fresh?: boolean;
}

const settings = ({ enabled = true, every = false, steady, fresh }: Options) => ({
  enabled,
  refetchInterval: every,
  gcTime: fresh ? 0 : 300_000,
  placeholderData: steady ? keepPreviousData : undefined,
});

export function get<P extends GetPath>(path: P, params: Asked<P> | object, signal?: AbortSignal) {
  const untyped = api.GET as unknown as (path: string, init: object) => Promise<{ data: Got<P> }>;
  return bodyOf(untyped(path, { params, signal }));
}

/** A PUT under a name that is taken would replace what has it. */
export const exists = <P extends GetPath>(path: P, params: Asked<P>) =>
  get(path, params).then(
    () => true,
    (error: Error) => (error instanceof Problem && error.status === 404 ? false : Promise.reject(error)),
  );

export function useGet<P extends GetPath>(
  path: P,
  params?: Asked<P>,
  options: Options & { until?: (got: Got<P>) => boolean } = {},
) {
  return useQuery({
    queryKey: [path, params],
    queryFn: ({ signal }) => get(path, params ?? {}, signal),
    ...settings(options),
    refetchInterval: ({ state }) => !(state.data && options.until?.(state.data)) && (options.every ?? false),
  });
}

export function usePages<P extends GetPath>(path: P, params?: Asked<P>, options: Options = {}) {
  const query = useInfiniteQuery({
    queryKey: [path, params, "pages"],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam, signal }) =>
      get(path, { ...params, query: { ...params?.query, cursor: pageParam } }, signal),
    getNextPageParam: (last) => (last as { next?: string | null }).next ?? undefined,
    ...settings(options),
  });
  const pages = query.data?.pages;
  const items = useMemo(() => pages?.flatMap((it) => (it as { items?: ItemOf<P>[] }).items ?? []) ?? [], [pages]);
  return { ...query, items };
}

/** Every page, for a list from which one is chosen. */
export function useAll<P extends GetPath>(path: P, params?: Asked<P>, options: Options = {}) {
  const pages = usePages(path, params, options);
  const { hasNextPage, isFetching, isError, fetchNextPage } = pages;
  useEffect(() => {
    if (hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [hasNextPage, isFetching, isError, fetchNextPage]);
  return pages;
}

/** Texts and originals never change, and are large. */
export const refresh = () => queries.invalidateQueries({ predicate: (it) => it.queryKey[0] !== "immutable" });

export function useAction<Given = void>(act: (given: Given) => Promise<unknown>, done?: string) {
  return useMutation({
    mutationFn: act,
    onSuccess: () => done && toast(done),
    onError: (error) => toast(error.message, "bad"),
    onSettled: () => void refresh(),
  });
}
