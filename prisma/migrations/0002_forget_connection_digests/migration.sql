-- A connection's digest leaves out its secrets, and more fields count as secret than when these were taken.
UPDATE "catalog_items" SET "applied_digest" = '' WHERE "kind" = 'connection' AND "applied_digest" IS NOT NULL;
