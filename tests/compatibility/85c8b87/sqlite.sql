PRAGMA journal_mode = WAL;
BEGIN TRANSACTION;
CREATE TABLE badges_achievement (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR(255) NOT NULL, 
	slug VARCHAR(255) NOT NULL, 
	description TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	UNIQUE (slug)
);
INSERT INTO "badges_achievement" VALUES(1,'Library Authoring','library-authoring','Be an author of a library.','2026-12-26 09:45:10.493545');
INSERT INTO "badges_achievement" VALUES(2,'Library Versioning','library-versioning','Have a library of yours ship in a release.','2026-12-26 09:45:10.496383');
INSERT INTO "badges_achievement" VALUES(3,'Code Commits','code-commits','Author or co-author a commit.','2026-12-26 09:45:10.497971');
INSERT INTO "badges_achievement" VALUES(4,'Library Review','library-review','Submit a library for formal review.','2026-12-26 09:45:10.499512');
INSERT INTO "badges_achievement" VALUES(5,'Library Maintenance','library-maintenance','Be a maintainer of a library.','2026-12-26 09:45:10.501036');
INSERT INTO "badges_achievement" VALUES(6,'Documentation','documentation','Make a commit that changes documentation.','2026-12-26 09:45:10.502635');
INSERT INTO "badges_achievement" VALUES(7,'Mailing List Participation','mailing-list','Help on the mailing list, as recognised by a moderator.','2026-12-26 09:45:10.504314');
INSERT INTO "badges_achievement" VALUES(8,'News Posts Published','publisher','Publish a news post.','2026-12-26 09:45:10.505844');
CREATE TABLE badges_achievementsyncrun (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	source_slug VARCHAR(255) NOT NULL, 
	mode VARCHAR(20) NOT NULL, 
	"trigger" VARCHAR(20) NOT NULL, 
	started_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	added INTEGER NOT NULL, 
	removed INTEGER NOT NULL, 
	members_changed INTEGER NOT NULL, 
	refused BOOLEAN NOT NULL, 
	error TEXT NOT NULL, 
	triggered_by_id INTEGER, 
	FOREIGN KEY(triggered_by_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED
);
INSERT INTO "badges_achievementsyncrun" VALUES(1,'code-commits','backfill','pipeline','2026-12-26 09:45:12.592890','2026-12-26 09:45:12.608437',16,0,8,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(2,'documentation','backfill','pipeline','2026-12-26 09:45:12.656380','2026-12-26 09:45:12.744619',5,0,3,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(3,'library-authoring','backfill','pipeline','2026-12-26 09:45:12.794307','2026-12-26 09:45:12.809984',1,0,1,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(4,'library-maintenance','backfill','pipeline','2026-12-26 09:45:12.857585','2026-12-26 09:45:12.872237',1,0,1,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(5,'library-versioning','backfill','pipeline','2026-12-26 09:45:12.923076','2026-12-26 09:45:12.939801',1,0,1,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(6,'publisher','backfill','pipeline','2026-12-26 09:45:13.353113','2026-12-26 09:45:13.369684',1,0,1,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(7,'library-review','backfill','pipeline','2026-12-26 09:45:13.427579','2026-12-26 09:45:13.444378',2,0,2,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(8,'code-commits','backfill','pipeline','2026-12-26 09:45:19.756056','2026-12-26 09:45:19.764436',0,0,0,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(9,'documentation','backfill','pipeline','2026-12-26 09:45:19.816501','2026-12-26 09:45:19.826622',0,0,0,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(10,'library-authoring','backfill','pipeline','2026-12-26 09:45:19.877374','2026-12-26 09:45:19.887076',0,0,0,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(11,'library-maintenance','backfill','pipeline','2026-12-26 09:45:19.949328','2026-12-26 09:45:19.958585',0,0,0,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(12,'library-versioning','backfill','pipeline','2026-12-26 09:45:20.007973','2026-12-26 09:45:20.017260',0,0,0,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(13,'publisher','backfill','pipeline','2026-12-26 09:45:20.455704','2026-12-26 09:45:20.459176',0,0,0,0,'/the/community/broken.csv, line 2: "someday" is not a whole date; write it as YYYY-MM-DD.',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(14,'library-review','backfill','pipeline','2026-12-26 09:45:20.528154','2026-12-26 09:45:20.540969',0,0,0,0,'',NULL);
INSERT INTO "badges_achievementsyncrun" VALUES(15,'documentation','reconcile','command','2026-12-26 09:45:23.148566','2026-12-26 09:45:23.191433',0,1,1,0,'',NULL);
CREATE TABLE badges_badge (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	label VARCHAR(50) NOT NULL, 
	description TEXT NOT NULL, 
	achievement_id INTEGER NOT NULL, 
	FOREIGN KEY(achievement_id) REFERENCES badges_achievement (id) DEFERRABLE INITIALLY DEFERRED, 
	UNIQUE (label)
);
INSERT INTO "badges_badge" VALUES(1,'library_author','Be an author of a library.',1);
INSERT INTO "badges_badge" VALUES(2,'version_author','Have a library of yours ship in a release.',2);
INSERT INTO "badges_badge" VALUES(3,'commits_master','Author or co-author a commit.',3);
INSERT INTO "badges_badge" VALUES(4,'reviewer','Submit a library for formal review.',4);
INSERT INTO "badges_badge" VALUES(5,'maintainer','Be a maintainer of a library.',5);
INSERT INTO "badges_badge" VALUES(6,'documenter','Make a commit that changes documentation.',6);
INSERT INTO "badges_badge" VALUES(7,'regular','Help on the mailing list, as recognised by a moderator.',7);
INSERT INTO "badges_badge" VALUES(8,'publisher','Publish a news post.',8);
CREATE TABLE badges_badgetier (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	rank VARCHAR(20) NOT NULL, 
	threshold INTEGER NOT NULL, 
	is_active BOOLEAN NOT NULL, 
	deactivated_at DATETIME, 
	badge_id INTEGER NOT NULL, 
	deactivated_by_id INTEGER, 
	FOREIGN KEY(badge_id) REFERENCES badges_badge (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(deactivated_by_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED, 
	CONSTRAINT badges_badgetier_threshold_check CHECK (threshold >= 0)
);
INSERT INTO "badges_badgetier" VALUES(1,'bronze',1,1,NULL,1,NULL);
INSERT INTO "badges_badgetier" VALUES(2,'silver',2,1,NULL,1,NULL);
INSERT INTO "badges_badgetier" VALUES(3,'gold',4,1,NULL,1,NULL);
INSERT INTO "badges_badgetier" VALUES(4,'platinum',7,1,NULL,1,NULL);
INSERT INTO "badges_badgetier" VALUES(5,'diamond',14,1,NULL,1,NULL);
INSERT INTO "badges_badgetier" VALUES(6,'bronze',10,1,NULL,2,NULL);
INSERT INTO "badges_badgetier" VALUES(7,'silver',27,1,NULL,2,NULL);
INSERT INTO "badges_badgetier" VALUES(8,'gold',73,1,NULL,2,NULL);
INSERT INTO "badges_badgetier" VALUES(9,'platinum',197,1,NULL,2,NULL);
INSERT INTO "badges_badgetier" VALUES(10,'diamond',533,1,NULL,2,NULL);
INSERT INTO "badges_badgetier" VALUES(11,'bronze',1,1,NULL,3,NULL);
INSERT INTO "badges_badgetier" VALUES(12,'silver',12,1,NULL,3,NULL);
INSERT INTO "badges_badgetier" VALUES(13,'gold',138,1,NULL,3,NULL);
INSERT INTO "badges_badgetier" VALUES(14,'platinum',1613,1,NULL,3,NULL);
INSERT INTO "badges_badgetier" VALUES(15,'diamond',18920,1,NULL,3,NULL);
INSERT INTO "badges_badgetier" VALUES(16,'bronze',1,1,NULL,4,NULL);
INSERT INTO "badges_badgetier" VALUES(17,'silver',2,1,NULL,4,NULL);
INSERT INTO "badges_badgetier" VALUES(18,'gold',3,1,NULL,4,NULL);
INSERT INTO "badges_badgetier" VALUES(19,'platinum',4,1,NULL,4,NULL);
INSERT INTO "badges_badgetier" VALUES(20,'diamond',5,1,NULL,4,NULL);
INSERT INTO "badges_badgetier" VALUES(21,'bronze',1,1,NULL,5,NULL);
INSERT INTO "badges_badgetier" VALUES(22,'silver',2,1,NULL,5,NULL);
INSERT INTO "badges_badgetier" VALUES(23,'gold',5,1,NULL,5,NULL);
INSERT INTO "badges_badgetier" VALUES(24,'platinum',10,1,NULL,5,NULL);
INSERT INTO "badges_badgetier" VALUES(25,'diamond',20,1,NULL,5,NULL);
INSERT INTO "badges_badgetier" VALUES(26,'bronze',1,1,NULL,6,NULL);
INSERT INTO "badges_badgetier" VALUES(27,'silver',3,0,'2026-12-26 09:45:15.505168',6,NULL);
INSERT INTO "badges_badgetier" VALUES(28,'gold',7,1,NULL,6,NULL);
INSERT INTO "badges_badgetier" VALUES(29,'platinum',19,1,NULL,6,NULL);
INSERT INTO "badges_badgetier" VALUES(30,'diamond',50,1,NULL,6,NULL);
INSERT INTO "badges_badgetier" VALUES(31,'bronze',1,1,NULL,7,NULL);
INSERT INTO "badges_badgetier" VALUES(32,'silver',3,1,NULL,7,NULL);
INSERT INTO "badges_badgetier" VALUES(33,'gold',6,1,NULL,7,NULL);
INSERT INTO "badges_badgetier" VALUES(34,'platinum',15,1,NULL,7,NULL);
INSERT INTO "badges_badgetier" VALUES(35,'diamond',37,1,NULL,7,NULL);
INSERT INTO "badges_badgetier" VALUES(36,'bronze',1,1,NULL,8,NULL);
INSERT INTO "badges_badgetier" VALUES(37,'silver',3,1,NULL,8,NULL);
INSERT INTO "badges_badgetier" VALUES(38,'gold',7,1,NULL,8,NULL);
INSERT INTO "badges_badgetier" VALUES(39,'platinum',19,1,NULL,8,NULL);
INSERT INTO "badges_badgetier" VALUES(40,'diamond',50,1,NULL,8,NULL);
INSERT INTO "badges_badgetier" VALUES(41,'silver',5,1,NULL,6,NULL);
CREATE TABLE badges_userachievement (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at DATETIME NOT NULL, 
	is_valid BOOLEAN NOT NULL, 
	invalidated_at DATETIME, 
	invalidation_notes TEXT NOT NULL, 
	source_type VARCHAR(20) NOT NULL, 
	source_object_id BIGINT, 
	grant_notes TEXT NOT NULL, 
	achievement_id INTEGER NOT NULL, 
	granted_by_id INTEGER, 
	invalidated_by_id INTEGER, 
	source_content_type_id INTEGER, 
	user_id INTEGER NOT NULL, 
	dedup_info TEXT, 
	FOREIGN KEY(achievement_id) REFERENCES badges_achievement (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(granted_by_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(invalidated_by_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(source_content_type_id) REFERENCES django_content_type (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(user_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED
);
INSERT INTO "badges_userachievement" VALUES(1,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',12,'',3,NULL,NULL,3,1,'13326637c723c0de3f572908f831e860cde394a8');
INSERT INTO "badges_userachievement" VALUES(2,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',14,'',3,NULL,NULL,3,1,'480c73572fa47c36bb83a8f8b543dffc2bc01cfb');
INSERT INTO "badges_userachievement" VALUES(3,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',15,'',3,NULL,NULL,3,1,'4e58cc9bd3b184941776392d3b87bb24a08e7148');
INSERT INTO "badges_userachievement" VALUES(4,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',13,'',3,NULL,NULL,3,1,'65939b99a9a527bf9eaf960c3a40fe0a5cf0cd73');
INSERT INTO "badges_userachievement" VALUES(5,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',2,'',3,NULL,NULL,3,1,'9a9aec26b2cffdd567bf32d5893c62a5bef3068b');
INSERT INTO "badges_userachievement" VALUES(6,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',17,'',3,NULL,NULL,3,1,'ba8c5a2203807a66ba171baa2970efaf6f7bbad1');
INSERT INTO "badges_userachievement" VALUES(7,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',16,'',3,NULL,NULL,3,2,'4e58cc9bd3b184941776392d3b87bb24a08e7148');
INSERT INTO "badges_userachievement" VALUES(8,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',11,'',3,NULL,NULL,3,2,'6b7256be96ec6e5589e6586f81309b72b938dbfc');
INSERT INTO "badges_userachievement" VALUES(9,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',10,'',3,NULL,NULL,3,2,'9e9a36cc22fea75697906653ef705e4f57cb5248');
INSERT INTO "badges_userachievement" VALUES(10,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',1,'',3,NULL,NULL,3,3,'d727e6b6a43559a7fbe603dd5033b991d45f7110');
INSERT INTO "badges_userachievement" VALUES(12,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',4,'',3,NULL,NULL,3,5,'6a98158d37231e0e93d6738036fd29949d38afcb');
INSERT INTO "badges_userachievement" VALUES(13,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',5,'',3,NULL,NULL,3,9,'7b51b33bce031b499d6385f9b5b1ce43b8f3a7ae');
INSERT INTO "badges_userachievement" VALUES(14,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',6,'',3,NULL,NULL,3,6,'ee6f571fa4c6ebd0a6711cf663f78e9b6a725847');
INSERT INTO "badges_userachievement" VALUES(15,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',8,'',3,NULL,NULL,3,7,'86dbbc7a4527e4037d871d704e065328b67729bb');
INSERT INTO "badges_userachievement" VALUES(16,'2026-12-26 09:45:12.602059',1,NULL,'','automatic',9,'',3,NULL,NULL,3,1,'4dc9c1c7588d0c9bb04c2736632e0d452053a3d4');
INSERT INTO "badges_userachievement" VALUES(17,'2026-12-26 09:45:12.665033',1,NULL,'','automatic',12,'',6,NULL,NULL,3,1,'13326637c723c0de3f572908f831e860cde394a8');
INSERT INTO "badges_userachievement" VALUES(18,'2026-12-26 09:45:12.665033',1,NULL,'','automatic',14,'',6,NULL,NULL,3,1,'480c73572fa47c36bb83a8f8b543dffc2bc01cfb');
INSERT INTO "badges_userachievement" VALUES(19,'2026-12-26 09:45:12.665033',1,NULL,'','automatic',13,'',6,NULL,NULL,3,1,'65939b99a9a527bf9eaf960c3a40fe0a5cf0cd73');
INSERT INTO "badges_userachievement" VALUES(20,'2026-12-26 09:45:12.665033',0,'2026-12-26 09:45:14.572787','Copied','automatic',11,'',6,NULL,NULL,3,2,'6b7256be96ec6e5589e6586f81309b72b938dbfc');
INSERT INTO "badges_userachievement" VALUES(22,'2026-12-26 09:45:12.804668',1,NULL,'','automatic',1,'',1,NULL,NULL,1,1,'wick');
INSERT INTO "badges_userachievement" VALUES(23,'2026-12-26 09:45:12.866871',1,NULL,'','automatic',1,'',5,NULL,NULL,1,2,'wick');
INSERT INTO "badges_userachievement" VALUES(24,'2026-12-26 09:45:12.933415',1,NULL,'','automatic',1,'',2,NULL,NULL,2,1,'wick@v1.0');
INSERT INTO "badges_userachievement" VALUES(25,'2026-12-26 09:45:13.363025',1,NULL,'','automatic',1,'',8,NULL,NULL,5,2,'2014-06-01-wick-is-out-a4920d');
INSERT INTO "badges_userachievement" VALUES(26,'2026-12-26 09:45:13.438236',1,NULL,'','automatic',1,'',4,NULL,NULL,4,1,'wick|adavale|may2014');
INSERT INTO "badges_userachievement" VALUES(28,'2026-12-26 09:45:14.146103',1,NULL,'','manual',NULL,'Answers questions',7,NULL,NULL,NULL,2,NULL);
CREATE TABLE badges_userbadge (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	awarded_at DATETIME NOT NULL, 
	revoked_at DATETIME, 
	revocation_notes TEXT NOT NULL, 
	revocation_source VARCHAR(20) NOT NULL, 
	count_at_revocation INTEGER, 
	badge_id INTEGER NOT NULL, 
	revoked_by_id INTEGER, 
	tier_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	FOREIGN KEY(badge_id) REFERENCES badges_badge (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(revoked_by_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(tier_id) REFERENCES badges_badgetier (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(user_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED, 
	CONSTRAINT unique_user_badge_tier UNIQUE (badge_id, user_id, tier_id)
);
INSERT INTO "badges_userbadge" VALUES(1,'2026-12-26 09:45:13.509109',NULL,'','',NULL,1,NULL,1,1);
INSERT INTO "badges_userbadge" VALUES(2,'2026-12-26 09:45:13.520909',NULL,'','',NULL,3,NULL,11,1);
INSERT INTO "badges_userbadge" VALUES(3,'2026-12-26 09:45:13.520909','2026-12-26 09:45:15.017979','Under review','manual',3,3,NULL,11,2);
INSERT INTO "badges_userbadge" VALUES(4,'2026-12-26 09:45:13.520909',NULL,'','',NULL,3,NULL,11,3);
INSERT INTO "badges_userbadge" VALUES(6,'2026-12-26 09:45:13.520909',NULL,'','',NULL,3,NULL,11,5);
INSERT INTO "badges_userbadge" VALUES(7,'2026-12-26 09:45:13.520909',NULL,'','',NULL,3,NULL,11,6);
INSERT INTO "badges_userbadge" VALUES(8,'2026-12-26 09:45:13.520909',NULL,'','',NULL,3,NULL,11,7);
INSERT INTO "badges_userbadge" VALUES(10,'2026-12-26 09:45:13.525597',NULL,'','',NULL,4,NULL,16,1);
INSERT INTO "badges_userbadge" VALUES(12,'2026-12-26 09:45:13.529686',NULL,'','',NULL,5,NULL,21,2);
INSERT INTO "badges_userbadge" VALUES(13,'2026-12-26 09:45:13.533814',NULL,'','',NULL,6,NULL,26,1);
INSERT INTO "badges_userbadge" VALUES(14,'2026-12-26 09:45:13.533814',NULL,'','',NULL,6,NULL,27,1);
INSERT INTO "badges_userbadge" VALUES(15,'2026-12-26 09:45:13.533814','2026-12-26 09:45:14.593598','Count 0 is below the threshold of 1, after grant 20 was invalidated: Copied, by moderator.','cascade',0,6,NULL,26,2);
INSERT INTO "badges_userbadge" VALUES(16,'2026-12-26 09:45:13.533814','2026-12-26 09:45:23.181673','Count 0 is below the threshold of 1, after sync run 15, by moderator.','cascade',0,6,NULL,26,3);
INSERT INTO "badges_userbadge" VALUES(17,'2026-12-26 09:45:13.538136',NULL,'','',NULL,8,NULL,36,2);
INSERT INTO "badges_userbadge" VALUES(18,'2026-12-26 09:45:14.156434',NULL,'','',NULL,7,NULL,31,2);
INSERT INTO "badges_userbadge" VALUES(19,'2026-12-26 09:45:16.499124',NULL,'','',NULL,3,NULL,11,9);
CREATE TABLE django_content_type (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	app_label VARCHAR(100) NOT NULL, 
	model VARCHAR(100) NOT NULL
);
INSERT INTO "django_content_type" VALUES(1,'libraries','library');
INSERT INTO "django_content_type" VALUES(2,'libraries','libraryversion');
INSERT INTO "django_content_type" VALUES(3,'libraries','commit');
INSERT INTO "django_content_type" VALUES(4,'versions','review');
INSERT INTO "django_content_type" VALUES(5,'news','entry');
CREATE TABLE libraries_commit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	sha VARCHAR(64) NOT NULL, 
	author_id INTEGER NOT NULL, 
	committed_at DATETIME, 
	is_merge BOOLEAN NOT NULL, 
	docs_files_changed INTEGER NOT NULL, 
	repository_id INTEGER NOT NULL, 
	current_sha VARCHAR(64), 
	is_coauthor BOOLEAN NOT NULL, 
	subject_checksum BIGINT NOT NULL, 
	FOREIGN KEY(author_id) REFERENCES libraries_commitauthor (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(repository_id) REFERENCES pipeline_repository (id) DEFERRABLE INITIALLY DEFERRED
);
INSERT INTO "libraries_commit" VALUES(4,'6a98158d37231e0e93d6738036fd29949d38afcb',6,'2014-01-14 12:00:00.000000',0,0,1,NULL,0,1207696150);
INSERT INTO "libraries_commit" VALUES(5,'7b51b33bce031b499d6385f9b5b1ce43b8f3a7ae',7,'2014-01-13 12:00:00.000000',0,0,1,NULL,0,1207696150);
INSERT INTO "libraries_commit" VALUES(6,'ee6f571fa4c6ebd0a6711cf663f78e9b6a725847',8,'2014-01-12 12:00:00.000000',0,0,1,NULL,0,1207696150);
INSERT INTO "libraries_commit" VALUES(7,'69c2b4c514d9da55fc632f56f9ef1243ae65a9d8',9,'2014-01-11 12:00:00.000000',0,0,1,NULL,0,1207696150);
INSERT INTO "libraries_commit" VALUES(8,'86dbbc7a4527e4037d871d704e065328b67729bb',10,'2014-01-10 12:00:00.000000',0,0,1,NULL,0,1207696150);
INSERT INTO "libraries_commit" VALUES(9,'4dc9c1c7588d0c9bb04c2736632e0d452053a3d4',11,'2014-01-09 12:00:00.000000',0,0,1,NULL,0,1207696150);
INSERT INTO "libraries_commit" VALUES(10,'9e9a36cc22fea75697906653ef705e4f57cb5248',12,'2014-01-08 12:00:00.000000',0,0,1,NULL,0,1207696150);
INSERT INTO "libraries_commit" VALUES(11,'6b7256be96ec6e5589e6586f81309b72b938dbfc',13,'2014-01-07 12:00:00.000000',0,1,1,NULL,0,3006046174);
INSERT INTO "libraries_commit" VALUES(12,'13326637c723c0de3f572908f831e860cde394a8',4,'2014-01-06 12:00:00.000000',0,1,1,NULL,0,3006046174);
INSERT INTO "libraries_commit" VALUES(13,'65939b99a9a527bf9eaf960c3a40fe0a5cf0cd73',4,'2014-01-05 12:00:00.000000',0,1,1,NULL,0,3006046174);
INSERT INTO "libraries_commit" VALUES(14,'480c73572fa47c36bb83a8f8b543dffc2bc01cfb',4,'2014-01-04 12:00:00.000000',0,1,1,NULL,0,3006046174);
INSERT INTO "libraries_commit" VALUES(15,'4e58cc9bd3b184941776392d3b87bb24a08e7148',4,'2014-01-03 12:00:00.000000',0,0,1,NULL,0,2883644507);
INSERT INTO "libraries_commit" VALUES(16,'4e58cc9bd3b184941776392d3b87bb24a08e7148',13,'2014-01-03 12:00:00.000000',0,0,1,NULL,1,2883644507);
INSERT INTO "libraries_commit" VALUES(17,'ba8c5a2203807a66ba171baa2970efaf6f7bbad1',4,'2014-01-02 12:00:00.000000',0,0,1,NULL,0,2927363716);
INSERT INTO "libraries_commit" VALUES(18,'9a9aec26b2cffdd567bf32d5893c62a5bef3068b',4,'2014-02-01 12:00:00.000000',0,0,1,'79ce52df416204236e48e9de431dc354591cf33b',0,1557830757);
CREATE TABLE libraries_commitauthor (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	user_id INTEGER, 
	is_bot BOOLEAN NOT NULL, 
	email TEXT NOT NULL, 
	origin VARCHAR(20) NOT NULL, 
	repository_id INTEGER, 
	raw_name TEXT NOT NULL, 
	raw_email TEXT NOT NULL, 
	mapped_name TEXT NOT NULL, 
	mapped_email TEXT NOT NULL, 
	former_user_id INTEGER, 
	split_from_id INTEGER, 
	FOREIGN KEY(repository_id) REFERENCES pipeline_repository (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(user_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED
);
INSERT INTO "libraries_commitauthor" VALUES(1,'Ada Vale',1,0,'','metadata',NULL,'Ada Vale','','Ada Vale','',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(2,'Bo Lund',2,0,'bo@x.test','metadata',NULL,'Bo Lund','bo@x.test','Bo Lund','bo@x.test',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(3,'Gus Thorn',3,0,'gus@x.test','commit',1,'Gus Thorn','gus@x.test','Gus Thorn','gus@x.test',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(4,'Ada Vale',1,0,'ada@x.test','commit',1,'Ada Vale','ada@x.test','Ada Vale','ada@x.test',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(6,'Ed Quist',5,0,'ed@x.test','commit',1,'Ed Quist','ed@x.test','Ed Quist','ed@x.test',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(7,'Di Okoro',9,0,'team@x.test','commit',1,'Di Okoro','team@x.test','Di Okoro','team@x.test',NULL,6);
INSERT INTO "libraries_commitauthor" VALUES(8,'Cy Marsh',6,0,'team@x.test','commit',1,'Cy Marsh','team@x.test','Cy Marsh','team@x.test',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(9,'tidy[bot]',NULL,1,'tidy@x.test','commit',1,'tidy[bot]','tidy@x.test','tidy[bot]','tidy@x.test',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(10,'A. Vale',7,0,'other@z.test','commit',1,'A. Vale','other@z.test','A. Vale','other@z.test',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(11,'av',1,0,'av@y.test','commit',1,'av','av@y.test','av','av@y.test',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(12,'Bo Lund',2,0,'bo@x.test','commit',1,'bo','old@x.test','Bo Lund','bo@x.test',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(13,'Bo Lund',2,0,'bo@x.test','commit',1,'Bo Lund','bo@x.test','Bo Lund','bo@x.test',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(14,'Bo Lund',2,0,'','csv',NULL,'Bo Lund','','Bo Lund','',NULL,NULL);
INSERT INTO "libraries_commitauthor" VALUES(15,'Ada Vale',1,0,'','csv',NULL,'Ada Vale','','Ada Vale','',NULL,NULL);
CREATE TABLE libraries_library (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	"key" TEXT, 
	UNIQUE ("key")
);
INSERT INTO "libraries_library" VALUES(1,'wick','wick');
CREATE TABLE libraries_library_authors (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	library_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	FOREIGN KEY(library_id) REFERENCES libraries_library (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(user_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED, 
	CONSTRAINT libraries_library_authors_once UNIQUE (library_id, user_id)
);
INSERT INTO "libraries_library_authors" VALUES(1,1,1);
CREATE TABLE libraries_libraryversion (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	library_id INTEGER NOT NULL, 
	version_id INTEGER NOT NULL, 
	repository_id INTEGER NOT NULL, 
	stands_in BOOLEAN NOT NULL, 
	FOREIGN KEY(library_id) REFERENCES libraries_library (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(repository_id) REFERENCES pipeline_repository (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(version_id) REFERENCES versions_version (id) DEFERRABLE INITIALLY DEFERRED
);
INSERT INTO "libraries_libraryversion" VALUES(1,1,1,1,0);
CREATE TABLE libraries_libraryversion_authors (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	libraryversion_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	FOREIGN KEY(libraryversion_id) REFERENCES libraries_libraryversion (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(user_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED, 
	CONSTRAINT libraries_libraryversion_authors_once UNIQUE (libraryversion_id, user_id)
);
INSERT INTO "libraries_libraryversion_authors" VALUES(1,1,1);
CREATE TABLE libraries_libraryversion_maintainers (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	libraryversion_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	FOREIGN KEY(libraryversion_id) REFERENCES libraries_libraryversion (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(user_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED, 
	CONSTRAINT libraries_libraryversion_maintainers_once UNIQUE (libraryversion_id, user_id)
);
INSERT INTO "libraries_libraryversion_maintainers" VALUES(1,1,2);
CREATE TABLE news_entry (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	slug TEXT NOT NULL, 
	title TEXT NOT NULL, 
	external_url TEXT NOT NULL, 
	publish_at DATETIME NOT NULL, 
	author_id INTEGER, 
	moderator_id INTEGER, 
	approved_at DATETIME, 
	deleted_at DATETIME, 
	signature_id INTEGER, 
	file TEXT NOT NULL, 
	FOREIGN KEY(author_id) REFERENCES users_user (id) DEFERRABLE INITIALLY DEFERRED
);
INSERT INTO "news_entry" VALUES(1,'2014-06-01-wick-is-out-a4920d','Wick is out','','2014-06-01 00:00:00.000000',2,0,'2026-12-26 09:45:13.093519',NULL,14,'/the/community/posts.csv');
CREATE TABLE pipeline_alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT pipeline_alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "pipeline_alembic_version" VALUES('0001');
CREATE TABLE pipeline_badge_event (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	happened_at DATETIME NOT NULL, 
	kind VARCHAR(20) NOT NULL, 
	user_id INTEGER NOT NULL, 
	tier_id BIGINT NOT NULL, 
	grant_count INTEGER NOT NULL, 
	threshold INTEGER NOT NULL, 
	run_id BIGINT, 
	dagster_run_id VARCHAR(64) NOT NULL, 
	actor TEXT NOT NULL, 
	note TEXT NOT NULL
);
INSERT INTO "pipeline_badge_event" VALUES(1,'2026-12-26 09:45:13.511751','awarded',1,1,1,1,3,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(2,'2026-12-26 09:45:13.521984','awarded',1,11,6,1,1,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(3,'2026-12-26 09:45:13.521984','awarded',2,11,3,1,1,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(4,'2026-12-26 09:45:13.521984','awarded',3,11,1,1,1,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(6,'2026-12-26 09:45:13.521984','awarded',5,11,1,1,1,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(7,'2026-12-26 09:45:13.521984','awarded',6,11,2,1,1,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(8,'2026-12-26 09:45:13.521984','awarded',7,11,1,1,1,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(9,'2026-12-26 09:45:13.521984','awarded',1,11,1,1,1,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(10,'2026-12-26 09:45:13.526538','awarded',1,16,1,1,7,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(12,'2026-12-26 09:45:13.530533','awarded',2,21,1,1,4,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(13,'2026-12-26 09:45:13.534731','awarded',1,26,3,1,2,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(14,'2026-12-26 09:45:13.534731','awarded',1,27,3,3,2,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(15,'2026-12-26 09:45:13.534731','awarded',2,26,1,1,2,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(16,'2026-12-26 09:45:13.534731','awarded',3,26,1,1,2,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(17,'2026-12-26 09:45:13.539288','awarded',2,36,1,1,6,'80ca0c84-06bf-4a12-847d-27941e4c4ae3','moderator','');
INSERT INTO "pipeline_badge_event" VALUES(18,'2026-12-26 09:45:14.158729','awarded',2,31,1,1,NULL,'','moderator','a manual grant');
INSERT INTO "pipeline_badge_event" VALUES(19,'2026-12-26 09:45:14.595398','lost',2,26,0,1,NULL,'','moderator','grant 20 was invalidated: Copied');
INSERT INTO "pipeline_badge_event" VALUES(20,'2026-12-26 09:45:15.035990','revoked',2,11,3,1,NULL,'','moderator','Under review');
INSERT INTO "pipeline_badge_event" VALUES(21,'2026-12-26 09:45:16.501316','awarded',9,11,1,1,NULL,'','moderator','a split of member 9 from member 6');
INSERT INTO "pipeline_badge_event" VALUES(22,'2026-12-26 09:45:23.183965','lost',3,26,0,1,15,'f02f6045-b0c1-428d-b8a9-f75d9118bf47','moderator','');
CREATE TABLE pipeline_credit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	libraryversion_id INTEGER NOT NULL, 
	signature_id INTEGER NOT NULL, 
	role VARCHAR(20) NOT NULL, 
	FOREIGN KEY(libraryversion_id) REFERENCES libraries_libraryversion (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(signature_id) REFERENCES libraries_commitauthor (id) DEFERRABLE INITIALLY DEFERRED
);
INSERT INTO "pipeline_credit" VALUES(1,1,1,'author');
INSERT INTO "pipeline_credit" VALUES(2,1,2,'maintainer');
CREATE TABLE pipeline_erased (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest VARCHAR(64) NOT NULL, 
	UNIQUE (digest)
);
INSERT INTO "pipeline_erased" VALUES(1,'7301b11a5669ae0a3266806b2e144eed75058cf23d7cce8403e78167016f4b96');
INSERT INTO "pipeline_erased" VALUES(2,'791c0c5a7532a2423f61500621799f6191c1c088f703c477699effd133ecb62e');
INSERT INTO "pipeline_erased" VALUES(3,'b81397c650481b24cb6c40c17462483b48558fb297ef65223dc0d2d1149a0f32');
INSERT INTO "pipeline_erased" VALUES(4,'f12e85082a22c991591053f788b722d0b470a4342a172069f5c51ecd25b3290a');
CREATE TABLE pipeline_grant_event (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	happened_at DATETIME NOT NULL, 
	kind VARCHAR(20) NOT NULL, 
	grant_id BIGINT NOT NULL, 
	actor TEXT NOT NULL, 
	note TEXT NOT NULL
);
INSERT INTO "pipeline_grant_event" VALUES(1,'2026-12-26 09:45:14.150006','granted',28,'moderator','Answers questions');
INSERT INTO "pipeline_grant_event" VALUES(2,'2026-12-26 09:45:14.587237','invalidated',20,'moderator','Copied');
CREATE TABLE pipeline_member_event (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	happened_at DATETIME NOT NULL, 
	user_id INTEGER NOT NULL, 
	actor TEXT NOT NULL, 
	note TEXT NOT NULL
);
INSERT INTO "pipeline_member_event" VALUES(1,'2026-12-26 09:45:16.001434',1,'moderator','merged with member 8');
INSERT INTO "pipeline_member_event" VALUES(2,'2026-12-26 09:45:16.469893',6,'moderator','member 9 split off');
INSERT INTO "pipeline_member_event" VALUES(3,'2026-12-26 09:45:16.470639',9,'moderator','split off from member 6');
INSERT INTO "pipeline_member_event" VALUES(4,'2026-12-26 09:45:16.945479',5,'moderator','hidden');
INSERT INTO "pipeline_member_event" VALUES(5,'2026-12-26 09:45:17.483577',4,'moderator','erased');
CREATE TABLE pipeline_pending (
	achievement_id BIGINT NOT NULL, 
	user_id INTEGER NOT NULL, 
	run_id BIGINT NOT NULL, 
	marked_at DATETIME NOT NULL, 
	left_to_sensor BOOLEAN NOT NULL, 
	PRIMARY KEY (achievement_id, user_id)
);
CREATE TABLE pipeline_reading (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	happened_at DATETIME NOT NULL, 
	upstream VARCHAR(64) NOT NULL, 
	dagster_run_id VARCHAR(64) NOT NULL, 
	row_count BIGINT NOT NULL, 
	error TEXT NOT NULL
);
INSERT INTO "pipeline_reading" VALUES(1,'2026-12-26 09:45:12.265755','libraries','80ca0c84-06bf-4a12-847d-27941e4c4ae3',1,'');
INSERT INTO "pipeline_reading" VALUES(2,'2026-12-26 09:45:12.384017','commits','80ca0c84-06bf-4a12-847d-27941e4c4ae3',17,'');
INSERT INTO "pipeline_reading" VALUES(3,'2026-12-26 09:45:12.499399','authors','80ca0c84-06bf-4a12-847d-27941e4c4ae3',8,'');
INSERT INTO "pipeline_reading" VALUES(4,'2026-12-26 09:45:13.109813','posts','80ca0c84-06bf-4a12-847d-27941e4c4ae3',1,'');
INSERT INTO "pipeline_reading" VALUES(5,'2026-12-26 09:45:13.238306','reviews','80ca0c84-06bf-4a12-847d-27941e4c4ae3',1,'');
INSERT INTO "pipeline_reading" VALUES(6,'2026-12-26 09:45:19.424879','libraries','2ac11a80-fea8-410c-9a68-6acb98d565a2',1,'');
INSERT INTO "pipeline_reading" VALUES(7,'2026-12-26 09:45:19.561791','commits','2ac11a80-fea8-410c-9a68-6acb98d565a2',15,'');
INSERT INTO "pipeline_reading" VALUES(8,'2026-12-26 09:45:19.663162','authors','2ac11a80-fea8-410c-9a68-6acb98d565a2',7,'');
INSERT INTO "pipeline_reading" VALUES(9,'2026-12-26 09:45:20.136096','posts','2ac11a80-fea8-410c-9a68-6acb98d565a2',1,'/the/community/broken.csv, line 2: "someday" is not a whole date; write it as YYYY-MM-DD.');
INSERT INTO "pipeline_reading" VALUES(10,'2026-12-26 09:45:20.340108','reviews','2ac11a80-fea8-410c-9a68-6acb98d565a2',1,'');
CREATE TABLE pipeline_repository (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	location TEXT NOT NULL, 
	name TEXT NOT NULL, 
	tips TEXT NOT NULL, 
	libraries_digest TEXT NOT NULL, 
	libraries_warnings TEXT NOT NULL, 
	UNIQUE (location)
);
INSERT INTO "pipeline_repository" VALUES(1,'/the/community/wick','wick','79ce52df416204236e48e9de431dc354591cf33b','8a704caa23812a3119784908cf3aaa4c3eac5e9ed2810faa653781844f36ceb9','');
CREATE TABLE pipeline_resolution (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest VARCHAR(64) NOT NULL
);
INSERT INTO "pipeline_resolution" VALUES(2,'05dd9766faa71a8a43afaf69a76f16c0733d072b44859c29424732168581a6c7');
CREATE TABLE pipeline_run (
	run_id BIGINT NOT NULL, 
	started_by VARCHAR(20) NOT NULL, 
	actor TEXT NOT NULL, 
	dagster_run_id VARCHAR(64) NOT NULL, 
	scope TEXT NOT NULL, 
	refusal TEXT NOT NULL, 
	PRIMARY KEY (run_id)
);
INSERT INTO "pipeline_run" VALUES(1,'cli','moderator','80ca0c84-06bf-4a12-847d-27941e4c4ae3','release_tasks','');
INSERT INTO "pipeline_run" VALUES(2,'cli','moderator','80ca0c84-06bf-4a12-847d-27941e4c4ae3','release_tasks','');
INSERT INTO "pipeline_run" VALUES(3,'cli','moderator','80ca0c84-06bf-4a12-847d-27941e4c4ae3','release_tasks','');
INSERT INTO "pipeline_run" VALUES(4,'cli','moderator','80ca0c84-06bf-4a12-847d-27941e4c4ae3','release_tasks','');
INSERT INTO "pipeline_run" VALUES(5,'cli','moderator','80ca0c84-06bf-4a12-847d-27941e4c4ae3','release_tasks','');
INSERT INTO "pipeline_run" VALUES(6,'cli','moderator','80ca0c84-06bf-4a12-847d-27941e4c4ae3','release_tasks','');
INSERT INTO "pipeline_run" VALUES(7,'cli','moderator','80ca0c84-06bf-4a12-847d-27941e4c4ae3','release_tasks','');
INSERT INTO "pipeline_run" VALUES(8,'cli','moderator','2ac11a80-fea8-410c-9a68-6acb98d565a2','release_tasks','');
INSERT INTO "pipeline_run" VALUES(9,'cli','moderator','2ac11a80-fea8-410c-9a68-6acb98d565a2','release_tasks','');
INSERT INTO "pipeline_run" VALUES(10,'cli','moderator','2ac11a80-fea8-410c-9a68-6acb98d565a2','release_tasks','');
INSERT INTO "pipeline_run" VALUES(11,'cli','moderator','2ac11a80-fea8-410c-9a68-6acb98d565a2','release_tasks','');
INSERT INTO "pipeline_run" VALUES(12,'cli','moderator','2ac11a80-fea8-410c-9a68-6acb98d565a2','release_tasks','');
INSERT INTO "pipeline_run" VALUES(13,'cli','moderator','2ac11a80-fea8-410c-9a68-6acb98d565a2','release_tasks','');
INSERT INTO "pipeline_run" VALUES(14,'cli','moderator','2ac11a80-fea8-410c-9a68-6acb98d565a2','release_tasks','');
INSERT INTO "pipeline_run" VALUES(15,'cli','moderator','f02f6045-b0c1-428d-b8a9-f75d9118bf47','','');
CREATE TABLE pipeline_run_change (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run_id BIGINT NOT NULL, 
	user_id INTEGER NOT NULL, 
	added INTEGER NOT NULL, 
	removed INTEGER NOT NULL
);
INSERT INTO "pipeline_run_change" VALUES(1,1,1,6,0);
INSERT INTO "pipeline_run_change" VALUES(2,1,2,3,0);
INSERT INTO "pipeline_run_change" VALUES(3,1,3,1,0);
INSERT INTO "pipeline_run_change" VALUES(5,1,5,1,0);
INSERT INTO "pipeline_run_change" VALUES(6,1,6,2,0);
INSERT INTO "pipeline_run_change" VALUES(7,1,7,1,0);
INSERT INTO "pipeline_run_change" VALUES(8,1,1,1,0);
INSERT INTO "pipeline_run_change" VALUES(9,2,1,3,0);
INSERT INTO "pipeline_run_change" VALUES(10,2,2,1,0);
INSERT INTO "pipeline_run_change" VALUES(11,2,3,1,0);
INSERT INTO "pipeline_run_change" VALUES(12,3,1,1,0);
INSERT INTO "pipeline_run_change" VALUES(13,4,2,1,0);
INSERT INTO "pipeline_run_change" VALUES(14,5,1,1,0);
INSERT INTO "pipeline_run_change" VALUES(15,6,2,1,0);
INSERT INTO "pipeline_run_change" VALUES(16,7,1,1,0);
INSERT INTO "pipeline_run_change" VALUES(18,15,3,0,1);
CREATE TABLE users_user (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	email TEXT NOT NULL, 
	display_name TEXT, 
	is_active BOOLEAN NOT NULL, 
	hide_badges BOOLEAN NOT NULL
);
INSERT INTO "users_user" VALUES(1,'ada@x.test','Ada Vale',1,0);
INSERT INTO "users_user" VALUES(2,'bo@x.test','Bo Lund',1,0);
INSERT INTO "users_user" VALUES(3,'gus@x.test','Gus Thorn',1,0);
INSERT INTO "users_user" VALUES(5,'ed@x.test','Ed Quist',1,1);
INSERT INTO "users_user" VALUES(6,'team@x.test','Cy Marsh',1,0);
INSERT INTO "users_user" VALUES(7,'other@z.test','A. Vale',1,0);
INSERT INTO "users_user" VALUES(9,'team@x.test','Di Okoro',1,0);
CREATE TABLE versions_review (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	submission TEXT NOT NULL, 
	submitter_raw TEXT NOT NULL, 
	review_dates TEXT NOT NULL, 
	file TEXT NOT NULL
);
INSERT INTO "versions_review" VALUES(1,'Wick','Ada Vale','May 2014','/the/community/reviews.csv');
CREATE TABLE versions_review_submitters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	review_id INTEGER NOT NULL, 
	commitauthor_id INTEGER NOT NULL, 
	FOREIGN KEY(commitauthor_id) REFERENCES libraries_commitauthor (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(review_id) REFERENCES versions_review (id) DEFERRABLE INITIALLY DEFERRED
);
INSERT INTO "versions_review_submitters" VALUES(1,1,15);
CREATE TABLE versions_version (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	release_date DATE, 
	beta BOOLEAN NOT NULL, 
	full_release BOOLEAN NOT NULL, 
	repository_id INTEGER NOT NULL, 
	FOREIGN KEY(repository_id) REFERENCES pipeline_repository (id) DEFERRABLE INITIALLY DEFERRED
);
INSERT INTO "versions_version" VALUES(1,'v1.0','2014-01-15',0,1,1);
CREATE INDEX ix_pipeline_badge_event_user_id ON pipeline_badge_event (user_id);
CREATE INDEX ix_pipeline_grant_event_grant_id ON pipeline_grant_event (grant_id);
CREATE INDEX ix_pipeline_reading_dagster_run_id ON pipeline_reading (dagster_run_id);
CREATE INDEX ix_pipeline_run_dagster_run_id ON pipeline_run (dagster_run_id);
CREATE INDEX ix_pipeline_run_change_run_id ON pipeline_run_change (run_id);
CREATE INDEX badges_userachievement_counts ON badges_userachievement (achievement_id, user_id, is_valid);
CREATE UNIQUE INDEX unique_automatic_user_achievement_dedup ON badges_userachievement (user_id, achievement_id, dedup_info) WHERE dedup_info IS NOT NULL AND source_type = 'automatic';
CREATE INDEX ix_libraries_commitauthor_repository_id ON libraries_commitauthor (repository_id);
CREATE INDEX ix_libraries_commitauthor_user_id ON libraries_commitauthor (user_id);
CREATE UNIQUE INDEX unique_active_badgetier_per_rank ON badges_badgetier (badge_id, rank) WHERE is_active;
CREATE INDEX ix_libraries_commit_author_id ON libraries_commit (author_id);
CREATE INDEX ix_libraries_commit_repository_id ON libraries_commit (repository_id);
CREATE INDEX ix_libraries_libraryversion_version_id ON libraries_libraryversion (version_id);
CREATE INDEX ix_versions_review_submitters_review_id ON versions_review_submitters (review_id);
CREATE INDEX ix_badges_userbadge_user_id ON badges_userbadge (user_id);
CREATE INDEX ix_pipeline_credit_libraryversion_id ON pipeline_credit (libraryversion_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_content_type',5);
INSERT INTO "sqlite_sequence" VALUES('badges_achievement',8);
INSERT INTO "sqlite_sequence" VALUES('badges_badge',8);
INSERT INTO "sqlite_sequence" VALUES('badges_badgetier',41);
INSERT INTO "sqlite_sequence" VALUES('pipeline_repository',1);
INSERT INTO "sqlite_sequence" VALUES('versions_version',1);
INSERT INTO "sqlite_sequence" VALUES('libraries_library',1);
INSERT INTO "sqlite_sequence" VALUES('libraries_commitauthor',16);
INSERT INTO "sqlite_sequence" VALUES('libraries_libraryversion',1);
INSERT INTO "sqlite_sequence" VALUES('pipeline_credit',2);
INSERT INTO "sqlite_sequence" VALUES('pipeline_reading',10);
INSERT INTO "sqlite_sequence" VALUES('libraries_commit',18);
INSERT INTO "sqlite_sequence" VALUES('users_user',9);
INSERT INTO "sqlite_sequence" VALUES('libraries_libraryversion_authors',1);
INSERT INTO "sqlite_sequence" VALUES('libraries_libraryversion_maintainers',1);
INSERT INTO "sqlite_sequence" VALUES('libraries_library_authors',1);
INSERT INTO "sqlite_sequence" VALUES('pipeline_resolution',2);
INSERT INTO "sqlite_sequence" VALUES('badges_achievementsyncrun',15);
INSERT INTO "sqlite_sequence" VALUES('badges_userachievement',28);
INSERT INTO "sqlite_sequence" VALUES('pipeline_run_change',18);
INSERT INTO "sqlite_sequence" VALUES('news_entry',1);
INSERT INTO "sqlite_sequence" VALUES('versions_review',1);
INSERT INTO "sqlite_sequence" VALUES('versions_review_submitters',2);
INSERT INTO "sqlite_sequence" VALUES('badges_userbadge',19);
INSERT INTO "sqlite_sequence" VALUES('pipeline_badge_event',22);
INSERT INTO "sqlite_sequence" VALUES('pipeline_grant_event',2);
INSERT INTO "sqlite_sequence" VALUES('pipeline_member_event',5);
INSERT INTO "sqlite_sequence" VALUES('pipeline_erased',4);
COMMIT;
