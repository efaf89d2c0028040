import { isTestData, isTestPath } from "@whytrail/extract";

const TEST_SUPPORT = /(?:^|\/)(?:__mocks__\/|conftest\.py$)|\.(?:snap|ambr|golden)$/;

export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** A test, or the fixtures, snapshots and mocks that tests read. */
export function isTestFile(path: string): boolean {
  const plain = path.replaceAll("\\", "/");
  return isTestPath(plain) || isTestData({ path: plain }) || TEST_SUPPORT.test(plain);
}
