SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.badges_achievement (
    id bigint NOT NULL,
    name character varying(255) NOT NULL,
    slug character varying(255) NOT NULL,
    description text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.badges_achievement_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.badges_achievement_id_seq OWNED BY public.badges_achievement.id;
CREATE TABLE public.badges_achievementsyncrun (
    id bigint NOT NULL,
    source_slug character varying(255) NOT NULL,
    mode character varying(20) NOT NULL,
    trigger character varying(20) NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    added integer NOT NULL,
    removed integer NOT NULL,
    members_changed integer NOT NULL,
    refused boolean NOT NULL,
    error text NOT NULL,
    triggered_by_id integer
);
CREATE SEQUENCE public.badges_achievementsyncrun_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.badges_achievementsyncrun_id_seq OWNED BY public.badges_achievementsyncrun.id;
CREATE TABLE public.badges_badge (
    id bigint NOT NULL,
    label character varying(50) NOT NULL,
    description text NOT NULL,
    achievement_id bigint NOT NULL
);
CREATE SEQUENCE public.badges_badge_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.badges_badge_id_seq OWNED BY public.badges_badge.id;
CREATE TABLE public.badges_badgetier (
    id bigint NOT NULL,
    rank character varying(20) NOT NULL,
    threshold integer NOT NULL,
    is_active boolean NOT NULL,
    deactivated_at timestamp with time zone,
    badge_id bigint NOT NULL,
    deactivated_by_id integer,
    CONSTRAINT badges_badgetier_threshold_check CHECK ((threshold >= 0))
);
CREATE SEQUENCE public.badges_badgetier_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.badges_badgetier_id_seq OWNED BY public.badges_badgetier.id;
CREATE TABLE public.badges_userachievement (
    id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    is_valid boolean NOT NULL,
    invalidated_at timestamp with time zone,
    invalidation_notes text NOT NULL,
    source_type character varying(20) NOT NULL,
    source_object_id bigint,
    grant_notes text NOT NULL,
    achievement_id bigint NOT NULL,
    granted_by_id integer,
    invalidated_by_id integer,
    source_content_type_id integer,
    user_id integer NOT NULL,
    dedup_info text
);
CREATE SEQUENCE public.badges_userachievement_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.badges_userachievement_id_seq OWNED BY public.badges_userachievement.id;
CREATE TABLE public.badges_userbadge (
    id bigint NOT NULL,
    awarded_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone,
    revocation_notes text NOT NULL,
    revocation_source character varying(20) NOT NULL,
    count_at_revocation integer,
    badge_id bigint NOT NULL,
    revoked_by_id integer,
    tier_id bigint NOT NULL,
    user_id integer NOT NULL
);
CREATE SEQUENCE public.badges_userbadge_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.badges_userbadge_id_seq OWNED BY public.badges_userbadge.id;
CREATE TABLE public.django_content_type (
    id integer NOT NULL,
    app_label character varying(100) NOT NULL,
    model character varying(100) NOT NULL
);
CREATE SEQUENCE public.django_content_type_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.django_content_type_id_seq OWNED BY public.django_content_type.id;
CREATE TABLE public.libraries_commit (
    id bigint NOT NULL,
    sha character varying(64) NOT NULL,
    author_id bigint NOT NULL,
    committed_at timestamp with time zone,
    is_merge boolean NOT NULL,
    docs_files_changed integer NOT NULL,
    repository_id bigint NOT NULL,
    current_sha character varying(64),
    is_coauthor boolean NOT NULL,
    subject_checksum bigint NOT NULL
);
CREATE SEQUENCE public.libraries_commit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.libraries_commit_id_seq OWNED BY public.libraries_commit.id;
CREATE TABLE public.libraries_commitauthor (
    id bigint NOT NULL,
    name text NOT NULL,
    user_id integer,
    is_bot boolean NOT NULL,
    email text NOT NULL,
    origin character varying(20) NOT NULL,
    repository_id bigint,
    raw_name text NOT NULL,
    raw_email text NOT NULL,
    mapped_name text NOT NULL,
    mapped_email text NOT NULL,
    former_user_id integer,
    split_from_id integer
);
CREATE SEQUENCE public.libraries_commitauthor_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.libraries_commitauthor_id_seq OWNED BY public.libraries_commitauthor.id;
CREATE TABLE public.libraries_library (
    id bigint NOT NULL,
    name text NOT NULL,
    key text
);
CREATE TABLE public.libraries_library_authors (
    id integer NOT NULL,
    library_id bigint NOT NULL,
    user_id integer NOT NULL
);
CREATE SEQUENCE public.libraries_library_authors_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.libraries_library_authors_id_seq OWNED BY public.libraries_library_authors.id;
CREATE SEQUENCE public.libraries_library_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.libraries_library_id_seq OWNED BY public.libraries_library.id;
CREATE TABLE public.libraries_libraryversion (
    id bigint NOT NULL,
    library_id bigint NOT NULL,
    version_id bigint NOT NULL,
    repository_id bigint NOT NULL,
    stands_in boolean NOT NULL
);
CREATE TABLE public.libraries_libraryversion_authors (
    id integer NOT NULL,
    libraryversion_id bigint NOT NULL,
    user_id integer NOT NULL
);
CREATE SEQUENCE public.libraries_libraryversion_authors_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.libraries_libraryversion_authors_id_seq OWNED BY public.libraries_libraryversion_authors.id;
CREATE SEQUENCE public.libraries_libraryversion_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.libraries_libraryversion_id_seq OWNED BY public.libraries_libraryversion.id;
CREATE TABLE public.libraries_libraryversion_maintainers (
    id integer NOT NULL,
    libraryversion_id bigint NOT NULL,
    user_id integer NOT NULL
);
CREATE SEQUENCE public.libraries_libraryversion_maintainers_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.libraries_libraryversion_maintainers_id_seq OWNED BY public.libraries_libraryversion_maintainers.id;
CREATE TABLE public.news_entry (
    id bigint NOT NULL,
    slug text NOT NULL,
    title text NOT NULL,
    external_url text NOT NULL,
    publish_at timestamp with time zone NOT NULL,
    author_id integer,
    moderator_id integer,
    approved_at timestamp with time zone,
    deleted_at timestamp with time zone,
    signature_id bigint,
    file text NOT NULL
);
CREATE SEQUENCE public.news_entry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.news_entry_id_seq OWNED BY public.news_entry.id;
CREATE TABLE public.pipeline_alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.pipeline_badge_event (
    id bigint NOT NULL,
    happened_at timestamp with time zone NOT NULL,
    kind character varying(20) NOT NULL,
    user_id integer NOT NULL,
    tier_id bigint NOT NULL,
    grant_count integer NOT NULL,
    threshold integer NOT NULL,
    run_id bigint,
    dagster_run_id character varying(64) NOT NULL,
    actor text NOT NULL,
    note text NOT NULL
);
CREATE SEQUENCE public.pipeline_badge_event_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pipeline_badge_event_id_seq OWNED BY public.pipeline_badge_event.id;
CREATE TABLE public.pipeline_credit (
    id bigint NOT NULL,
    libraryversion_id bigint NOT NULL,
    signature_id bigint NOT NULL,
    role character varying(20) NOT NULL
);
CREATE SEQUENCE public.pipeline_credit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pipeline_credit_id_seq OWNED BY public.pipeline_credit.id;
CREATE TABLE public.pipeline_erased (
    id bigint NOT NULL,
    digest character varying(64) NOT NULL
);
CREATE SEQUENCE public.pipeline_erased_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pipeline_erased_id_seq OWNED BY public.pipeline_erased.id;
CREATE TABLE public.pipeline_grant_event (
    id bigint NOT NULL,
    happened_at timestamp with time zone NOT NULL,
    kind character varying(20) NOT NULL,
    grant_id bigint NOT NULL,
    actor text NOT NULL,
    note text NOT NULL
);
CREATE SEQUENCE public.pipeline_grant_event_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pipeline_grant_event_id_seq OWNED BY public.pipeline_grant_event.id;
CREATE TABLE public.pipeline_member_event (
    id bigint NOT NULL,
    happened_at timestamp with time zone NOT NULL,
    user_id integer NOT NULL,
    actor text NOT NULL,
    note text NOT NULL
);
CREATE SEQUENCE public.pipeline_member_event_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pipeline_member_event_id_seq OWNED BY public.pipeline_member_event.id;
CREATE TABLE public.pipeline_pending (
    achievement_id bigint NOT NULL,
    user_id integer NOT NULL,
    run_id bigint NOT NULL,
    marked_at timestamp with time zone NOT NULL,
    left_to_sensor boolean NOT NULL
);
CREATE TABLE public.pipeline_reading (
    id bigint NOT NULL,
    happened_at timestamp with time zone NOT NULL,
    upstream character varying(64) NOT NULL,
    dagster_run_id character varying(64) NOT NULL,
    row_count bigint NOT NULL,
    error text NOT NULL
);
CREATE SEQUENCE public.pipeline_reading_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pipeline_reading_id_seq OWNED BY public.pipeline_reading.id;
CREATE TABLE public.pipeline_repository (
    id bigint NOT NULL,
    location text NOT NULL,
    name text NOT NULL,
    tips text NOT NULL,
    libraries_digest text NOT NULL,
    libraries_warnings text NOT NULL
);
CREATE SEQUENCE public.pipeline_repository_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pipeline_repository_id_seq OWNED BY public.pipeline_repository.id;
CREATE TABLE public.pipeline_resolution (
    id bigint NOT NULL,
    digest character varying(64) NOT NULL
);
CREATE SEQUENCE public.pipeline_resolution_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pipeline_resolution_id_seq OWNED BY public.pipeline_resolution.id;
CREATE TABLE public.pipeline_run (
    run_id bigint NOT NULL,
    started_by character varying(20) NOT NULL,
    actor text NOT NULL,
    dagster_run_id character varying(64) NOT NULL,
    scope text NOT NULL,
    refusal text NOT NULL
);
CREATE TABLE public.pipeline_run_change (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    user_id integer NOT NULL,
    added integer NOT NULL,
    removed integer NOT NULL
);
CREATE SEQUENCE public.pipeline_run_change_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pipeline_run_change_id_seq OWNED BY public.pipeline_run_change.id;
CREATE TABLE public.users_user (
    id integer NOT NULL,
    email text NOT NULL,
    display_name text,
    is_active boolean NOT NULL,
    hide_badges boolean NOT NULL
);
CREATE SEQUENCE public.users_user_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.users_user_id_seq OWNED BY public.users_user.id;
CREATE TABLE public.versions_review (
    id bigint NOT NULL,
    submission text NOT NULL,
    submitter_raw text NOT NULL,
    review_dates text NOT NULL,
    file text NOT NULL
);
CREATE SEQUENCE public.versions_review_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.versions_review_id_seq OWNED BY public.versions_review.id;
CREATE TABLE public.versions_review_submitters (
    id integer NOT NULL,
    review_id bigint NOT NULL,
    commitauthor_id bigint NOT NULL
);
CREATE SEQUENCE public.versions_review_submitters_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.versions_review_submitters_id_seq OWNED BY public.versions_review_submitters.id;
CREATE TABLE public.versions_version (
    id bigint NOT NULL,
    name text NOT NULL,
    release_date date,
    beta boolean NOT NULL,
    full_release boolean NOT NULL,
    repository_id bigint NOT NULL
);
CREATE SEQUENCE public.versions_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.versions_version_id_seq OWNED BY public.versions_version.id;
ALTER TABLE ONLY public.badges_achievement ALTER COLUMN id SET DEFAULT nextval('public.badges_achievement_id_seq'::regclass);
ALTER TABLE ONLY public.badges_achievementsyncrun ALTER COLUMN id SET DEFAULT nextval('public.badges_achievementsyncrun_id_seq'::regclass);
ALTER TABLE ONLY public.badges_badge ALTER COLUMN id SET DEFAULT nextval('public.badges_badge_id_seq'::regclass);
ALTER TABLE ONLY public.badges_badgetier ALTER COLUMN id SET DEFAULT nextval('public.badges_badgetier_id_seq'::regclass);
ALTER TABLE ONLY public.badges_userachievement ALTER COLUMN id SET DEFAULT nextval('public.badges_userachievement_id_seq'::regclass);
ALTER TABLE ONLY public.badges_userbadge ALTER COLUMN id SET DEFAULT nextval('public.badges_userbadge_id_seq'::regclass);
ALTER TABLE ONLY public.django_content_type ALTER COLUMN id SET DEFAULT nextval('public.django_content_type_id_seq'::regclass);
ALTER TABLE ONLY public.libraries_commit ALTER COLUMN id SET DEFAULT nextval('public.libraries_commit_id_seq'::regclass);
ALTER TABLE ONLY public.libraries_commitauthor ALTER COLUMN id SET DEFAULT nextval('public.libraries_commitauthor_id_seq'::regclass);
ALTER TABLE ONLY public.libraries_library ALTER COLUMN id SET DEFAULT nextval('public.libraries_library_id_seq'::regclass);
ALTER TABLE ONLY public.libraries_library_authors ALTER COLUMN id SET DEFAULT nextval('public.libraries_library_authors_id_seq'::regclass);
ALTER TABLE ONLY public.libraries_libraryversion ALTER COLUMN id SET DEFAULT nextval('public.libraries_libraryversion_id_seq'::regclass);
ALTER TABLE ONLY public.libraries_libraryversion_authors ALTER COLUMN id SET DEFAULT nextval('public.libraries_libraryversion_authors_id_seq'::regclass);
ALTER TABLE ONLY public.libraries_libraryversion_maintainers ALTER COLUMN id SET DEFAULT nextval('public.libraries_libraryversion_maintainers_id_seq'::regclass);
ALTER TABLE ONLY public.news_entry ALTER COLUMN id SET DEFAULT nextval('public.news_entry_id_seq'::regclass);
ALTER TABLE ONLY public.pipeline_badge_event ALTER COLUMN id SET DEFAULT nextval('public.pipeline_badge_event_id_seq'::regclass);
ALTER TABLE ONLY public.pipeline_credit ALTER COLUMN id SET DEFAULT nextval('public.pipeline_credit_id_seq'::regclass);
ALTER TABLE ONLY public.pipeline_erased ALTER COLUMN id SET DEFAULT nextval('public.pipeline_erased_id_seq'::regclass);
ALTER TABLE ONLY public.pipeline_grant_event ALTER COLUMN id SET DEFAULT nextval('public.pipeline_grant_event_id_seq'::regclass);
ALTER TABLE ONLY public.pipeline_member_event ALTER COLUMN id SET DEFAULT nextval('public.pipeline_member_event_id_seq'::regclass);
ALTER TABLE ONLY public.pipeline_reading ALTER COLUMN id SET DEFAULT nextval('public.pipeline_reading_id_seq'::regclass);
ALTER TABLE ONLY public.pipeline_repository ALTER COLUMN id SET DEFAULT nextval('public.pipeline_repository_id_seq'::regclass);
ALTER TABLE ONLY public.pipeline_resolution ALTER COLUMN id SET DEFAULT nextval('public.pipeline_resolution_id_seq'::regclass);
ALTER TABLE ONLY public.pipeline_run_change ALTER COLUMN id SET DEFAULT nextval('public.pipeline_run_change_id_seq'::regclass);
ALTER TABLE ONLY public.users_user ALTER COLUMN id SET DEFAULT nextval('public.users_user_id_seq'::regclass);
ALTER TABLE ONLY public.versions_review ALTER COLUMN id SET DEFAULT nextval('public.versions_review_id_seq'::regclass);
ALTER TABLE ONLY public.versions_review_submitters ALTER COLUMN id SET DEFAULT nextval('public.versions_review_submitters_id_seq'::regclass);
ALTER TABLE ONLY public.versions_version ALTER COLUMN id SET DEFAULT nextval('public.versions_version_id_seq'::regclass);
INSERT INTO public.badges_achievement (id, name, slug, description, created_at) VALUES
	(1, 'Library Authoring', 'library-authoring', 'Be an author of a library.', '2026-12-26 09:45:30.086769+00'),
	(2, 'Library Versioning', 'library-versioning', 'Have a library of yours ship in a release.', '2026-12-26 09:45:30.093148+00'),
	(3, 'Code Commits', 'code-commits', 'Author or co-author a commit.', '2026-12-26 09:45:30.097173+00'),
	(4, 'Library Review', 'library-review', 'Submit a library for formal review.', '2026-12-26 09:45:30.100728+00'),
	(5, 'Library Maintenance', 'library-maintenance', 'Be a maintainer of a library.', '2026-12-26 09:45:30.104128+00'),
	(6, 'Documentation', 'documentation', 'Make a commit that changes documentation.', '2026-12-26 09:45:30.107493+00'),
	(7, 'Mailing List Participation', 'mailing-list', 'Help on the mailing list, as recognised by a moderator.', '2026-12-26 09:45:30.110883+00'),
	(8, 'News Posts Published', 'publisher', 'Publish a news post.', '2026-12-26 09:45:30.114188+00');
INSERT INTO public.badges_achievementsyncrun (id, source_slug, mode, trigger, started_at, finished_at, added, removed, members_changed, refused, error, triggered_by_id) VALUES
	(1, 'code-commits', 'backfill', 'pipeline', '2026-12-26 09:45:32.632085+00', '2026-12-26 09:45:32.66974+00', 16, 0, 8, false, '', NULL),
	(2, 'documentation', 'backfill', 'pipeline', '2026-12-26 09:45:32.760213+00', '2026-12-26 09:45:32.802819+00', 5, 0, 3, false, '', NULL),
	(3, 'library-authoring', 'backfill', 'pipeline', '2026-12-26 09:45:32.895068+00', '2026-12-26 09:45:32.924984+00', 1, 0, 1, false, '', NULL),
	(4, 'library-maintenance', 'backfill', 'pipeline', '2026-12-26 09:45:32.995235+00', '2026-12-26 09:45:33.02606+00', 1, 0, 1, false, '', NULL),
	(5, 'library-versioning', 'backfill', 'pipeline', '2026-12-26 09:45:33.100369+00', '2026-12-26 09:45:33.13317+00', 1, 0, 1, false, '', NULL),
	(6, 'publisher', 'backfill', 'pipeline', '2026-12-26 09:45:33.564938+00', '2026-12-26 09:45:33.599059+00', 1, 0, 1, false, '', NULL),
	(7, 'library-review', 'backfill', 'pipeline', '2026-12-26 09:45:33.676142+00', '2026-12-26 09:45:33.70428+00', 2, 0, 2, false, '', NULL),
	(8, 'code-commits', 'backfill', 'pipeline', '2026-12-26 09:45:42.25361+00', '2026-12-26 09:45:42.272305+00', 0, 0, 0, false, '', NULL),
	(9, 'documentation', 'backfill', 'pipeline', '2026-12-26 09:45:42.346868+00', '2026-12-26 09:45:42.361199+00', 0, 0, 0, false, '', NULL),
	(10, 'library-authoring', 'backfill', 'pipeline', '2026-12-26 09:45:42.423885+00', '2026-12-26 09:45:42.440717+00', 0, 0, 0, false, '', NULL),
	(11, 'library-maintenance', 'backfill', 'pipeline', '2026-12-26 09:45:42.598499+00', '2026-12-26 09:45:42.617359+00', 0, 0, 0, false, '', NULL),
	(12, 'library-versioning', 'backfill', 'pipeline', '2026-12-26 09:45:42.686548+00', '2026-12-26 09:45:42.706141+00', 0, 0, 0, false, '', NULL),
	(13, 'publisher', 'backfill', 'pipeline', '2026-12-26 09:45:43.075137+00', '2026-12-26 09:45:43.079535+00', 0, 0, 0, false, '/the/community/broken.csv, line 2: "someday" is not a whole date; write it as YYYY-MM-DD.', NULL),
	(14, 'library-review', 'backfill', 'pipeline', '2026-12-26 09:45:43.152976+00', '2026-12-26 09:45:43.170412+00', 0, 0, 0, false, '', NULL),
	(15, 'documentation', 'reconcile', 'command', '2026-12-26 09:45:45.282161+00', '2026-12-26 09:45:45.353657+00', 0, 1, 1, false, '', NULL);
INSERT INTO public.badges_badge (id, label, description, achievement_id) VALUES
	(1, 'library_author', 'Be an author of a library.', 1),
	(2, 'version_author', 'Have a library of yours ship in a release.', 2),
	(3, 'commits_master', 'Author or co-author a commit.', 3),
	(4, 'reviewer', 'Submit a library for formal review.', 4),
	(5, 'maintainer', 'Be a maintainer of a library.', 5),
	(6, 'documenter', 'Make a commit that changes documentation.', 6),
	(7, 'regular', 'Help on the mailing list, as recognised by a moderator.', 7),
	(8, 'publisher', 'Publish a news post.', 8);
INSERT INTO public.badges_badgetier (id, rank, threshold, is_active, deactivated_at, badge_id, deactivated_by_id) VALUES
	(1, 'bronze', 1, true, NULL, 1, NULL),
	(2, 'silver', 2, true, NULL, 1, NULL),
	(3, 'gold', 4, true, NULL, 1, NULL),
	(4, 'platinum', 7, true, NULL, 1, NULL),
	(5, 'diamond', 14, true, NULL, 1, NULL),
	(6, 'bronze', 10, true, NULL, 2, NULL),
	(7, 'silver', 27, true, NULL, 2, NULL),
	(8, 'gold', 73, true, NULL, 2, NULL),
	(9, 'platinum', 197, true, NULL, 2, NULL),
	(10, 'diamond', 533, true, NULL, 2, NULL),
	(11, 'bronze', 1, true, NULL, 3, NULL),
	(12, 'silver', 12, true, NULL, 3, NULL),
	(13, 'gold', 138, true, NULL, 3, NULL),
	(14, 'platinum', 1613, true, NULL, 3, NULL),
	(15, 'diamond', 18920, true, NULL, 3, NULL),
	(16, 'bronze', 1, true, NULL, 4, NULL),
	(17, 'silver', 2, true, NULL, 4, NULL),
	(18, 'gold', 3, true, NULL, 4, NULL),
	(19, 'platinum', 4, true, NULL, 4, NULL),
	(20, 'diamond', 5, true, NULL, 4, NULL),
	(21, 'bronze', 1, true, NULL, 5, NULL),
	(22, 'silver', 2, true, NULL, 5, NULL),
	(23, 'gold', 5, true, NULL, 5, NULL),
	(24, 'platinum', 10, true, NULL, 5, NULL),
	(25, 'diamond', 20, true, NULL, 5, NULL),
	(26, 'bronze', 1, true, NULL, 6, NULL),
	(28, 'gold', 7, true, NULL, 6, NULL),
	(29, 'platinum', 19, true, NULL, 6, NULL),
	(30, 'diamond', 50, true, NULL, 6, NULL),
	(31, 'bronze', 1, true, NULL, 7, NULL),
	(32, 'silver', 3, true, NULL, 7, NULL),
	(33, 'gold', 6, true, NULL, 7, NULL),
	(34, 'platinum', 15, true, NULL, 7, NULL),
	(35, 'diamond', 37, true, NULL, 7, NULL),
	(36, 'bronze', 1, true, NULL, 8, NULL),
	(37, 'silver', 3, true, NULL, 8, NULL),
	(38, 'gold', 7, true, NULL, 8, NULL),
	(39, 'platinum', 19, true, NULL, 8, NULL),
	(40, 'diamond', 50, true, NULL, 8, NULL),
	(27, 'silver', 3, false, '2026-12-26 09:45:36.578189+00', 6, NULL),
	(41, 'silver', 5, true, NULL, 6, NULL);
INSERT INTO public.badges_userachievement (id, created_at, is_valid, invalidated_at, invalidation_notes, source_type, source_object_id, grant_notes, achievement_id, granted_by_id, invalidated_by_id, source_content_type_id, user_id, dedup_info) VALUES
	(1, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 12, '', 3, NULL, NULL, 3, 1, '13326637c723c0de3f572908f831e860cde394a8'),
	(2, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 14, '', 3, NULL, NULL, 3, 1, '480c73572fa47c36bb83a8f8b543dffc2bc01cfb'),
	(3, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 15, '', 3, NULL, NULL, 3, 1, '4e58cc9bd3b184941776392d3b87bb24a08e7148'),
	(4, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 13, '', 3, NULL, NULL, 3, 1, '65939b99a9a527bf9eaf960c3a40fe0a5cf0cd73'),
	(5, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 2, '', 3, NULL, NULL, 3, 1, '9a9aec26b2cffdd567bf32d5893c62a5bef3068b'),
	(6, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 17, '', 3, NULL, NULL, 3, 1, 'ba8c5a2203807a66ba171baa2970efaf6f7bbad1'),
	(7, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 16, '', 3, NULL, NULL, 3, 2, '4e58cc9bd3b184941776392d3b87bb24a08e7148'),
	(8, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 11, '', 3, NULL, NULL, 3, 2, '6b7256be96ec6e5589e6586f81309b72b938dbfc'),
	(9, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 10, '', 3, NULL, NULL, 3, 2, '9e9a36cc22fea75697906653ef705e4f57cb5248'),
	(10, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 1, '', 3, NULL, NULL, 3, 3, 'd727e6b6a43559a7fbe603dd5033b991d45f7110'),
	(12, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 4, '', 3, NULL, NULL, 3, 5, '6a98158d37231e0e93d6738036fd29949d38afcb'),
	(14, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 6, '', 3, NULL, NULL, 3, 6, 'ee6f571fa4c6ebd0a6711cf663f78e9b6a725847'),
	(15, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 8, '', 3, NULL, NULL, 3, 7, '86dbbc7a4527e4037d871d704e065328b67729bb'),
	(17, '2026-12-26 09:45:32.787864+00', true, NULL, '', 'automatic', 12, '', 6, NULL, NULL, 3, 1, '13326637c723c0de3f572908f831e860cde394a8'),
	(18, '2026-12-26 09:45:32.787864+00', true, NULL, '', 'automatic', 14, '', 6, NULL, NULL, 3, 1, '480c73572fa47c36bb83a8f8b543dffc2bc01cfb'),
	(19, '2026-12-26 09:45:32.787864+00', true, NULL, '', 'automatic', 13, '', 6, NULL, NULL, 3, 1, '65939b99a9a527bf9eaf960c3a40fe0a5cf0cd73'),
	(22, '2026-12-26 09:45:32.915296+00', true, NULL, '', 'automatic', 1, '', 1, NULL, NULL, 1, 1, 'wick'),
	(23, '2026-12-26 09:45:33.015857+00', true, NULL, '', 'automatic', 1, '', 5, NULL, NULL, 1, 2, 'wick'),
	(24, '2026-12-26 09:45:33.121906+00', true, NULL, '', 'automatic', 1, '', 2, NULL, NULL, 2, 1, 'wick@v1.0'),
	(25, '2026-12-26 09:45:33.586241+00', true, NULL, '', 'automatic', 1, '', 8, NULL, NULL, 5, 2, '2014-06-01-wick-is-out-a4920d'),
	(28, '2026-12-26 09:45:34.584023+00', true, NULL, '', 'manual', NULL, 'Answers questions', 7, NULL, NULL, NULL, 2, NULL),
	(20, '2026-12-26 09:45:32.787864+00', false, '2026-12-26 09:45:35.15576+00', 'Copied', 'automatic', 11, '', 6, NULL, NULL, 3, 2, '6b7256be96ec6e5589e6586f81309b72b938dbfc'),
	(16, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 9, '', 3, NULL, NULL, 3, 1, '4dc9c1c7588d0c9bb04c2736632e0d452053a3d4'),
	(13, '2026-12-26 09:45:32.655298+00', true, NULL, '', 'automatic', 5, '', 3, NULL, NULL, 3, 9, '7b51b33bce031b499d6385f9b5b1ce43b8f3a7ae'),
	(26, '2026-12-26 09:45:33.694181+00', true, NULL, '', 'automatic', 1, '', 4, NULL, NULL, 4, 1, 'wick|adavale|may2014');
INSERT INTO public.badges_userbadge (id, awarded_at, revoked_at, revocation_notes, revocation_source, count_at_revocation, badge_id, revoked_by_id, tier_id, user_id) VALUES
	(1, '2026-12-26 09:45:33.782604+00', NULL, '', '', NULL, 1, NULL, 1, 1),
	(2, '2026-12-26 09:45:33.80069+00', NULL, '', '', NULL, 3, NULL, 11, 1),
	(4, '2026-12-26 09:45:33.80069+00', NULL, '', '', NULL, 3, NULL, 11, 3),
	(6, '2026-12-26 09:45:33.80069+00', NULL, '', '', NULL, 3, NULL, 11, 5),
	(7, '2026-12-26 09:45:33.80069+00', NULL, '', '', NULL, 3, NULL, 11, 6),
	(8, '2026-12-26 09:45:33.80069+00', NULL, '', '', NULL, 3, NULL, 11, 7),
	(10, '2026-12-26 09:45:33.809334+00', NULL, '', '', NULL, 4, NULL, 16, 1),
	(12, '2026-12-26 09:45:33.817473+00', NULL, '', '', NULL, 5, NULL, 21, 2),
	(13, '2026-12-26 09:45:33.825793+00', NULL, '', '', NULL, 6, NULL, 26, 1),
	(14, '2026-12-26 09:45:33.825793+00', NULL, '', '', NULL, 6, NULL, 27, 1),
	(17, '2026-12-26 09:45:33.83414+00', NULL, '', '', NULL, 8, NULL, 36, 2),
	(18, '2026-12-26 09:45:34.596721+00', NULL, '', '', NULL, 7, NULL, 31, 2),
	(15, '2026-12-26 09:45:33.825793+00', '2026-12-26 09:45:35.171154+00', 'Count 0 is below the threshold of 1, after grant 20 was invalidated: Copied, by moderator.', 'cascade', 0, 6, NULL, 26, 2),
	(3, '2026-12-26 09:45:33.80069+00', '2026-12-26 09:45:35.759448+00', 'Under review', 'manual', 3, 3, NULL, 11, 2),
	(19, '2026-12-26 09:45:37.998708+00', NULL, '', '', NULL, 3, NULL, 11, 9),
	(16, '2026-12-26 09:45:33.825793+00', '2026-12-26 09:45:45.339239+00', 'Count 0 is below the threshold of 1, after sync run 15, by moderator.', 'cascade', 0, 6, NULL, 26, 3);
INSERT INTO public.django_content_type (id, app_label, model) VALUES
	(1, 'libraries', 'library'),
	(2, 'libraries', 'libraryversion'),
	(3, 'libraries', 'commit'),
	(4, 'versions', 'review'),
	(5, 'news', 'entry');
INSERT INTO public.libraries_commit (id, sha, author_id, committed_at, is_merge, docs_files_changed, repository_id, current_sha, is_coauthor, subject_checksum) VALUES
	(4, '6a98158d37231e0e93d6738036fd29949d38afcb', 6, '2014-01-14 12:00:00+00', false, 0, 1, NULL, false, 1207696150),
	(5, '7b51b33bce031b499d6385f9b5b1ce43b8f3a7ae', 7, '2014-01-13 12:00:00+00', false, 0, 1, NULL, false, 1207696150),
	(6, 'ee6f571fa4c6ebd0a6711cf663f78e9b6a725847', 8, '2014-01-12 12:00:00+00', false, 0, 1, NULL, false, 1207696150),
	(7, '69c2b4c514d9da55fc632f56f9ef1243ae65a9d8', 9, '2014-01-11 12:00:00+00', false, 0, 1, NULL, false, 1207696150),
	(8, '86dbbc7a4527e4037d871d704e065328b67729bb', 10, '2014-01-10 12:00:00+00', false, 0, 1, NULL, false, 1207696150),
	(9, '4dc9c1c7588d0c9bb04c2736632e0d452053a3d4', 11, '2014-01-09 12:00:00+00', false, 0, 1, NULL, false, 1207696150),
	(10, '9e9a36cc22fea75697906653ef705e4f57cb5248', 12, '2014-01-08 12:00:00+00', false, 0, 1, NULL, false, 1207696150),
	(11, '6b7256be96ec6e5589e6586f81309b72b938dbfc', 13, '2014-01-07 12:00:00+00', false, 1, 1, NULL, false, 3006046174),
	(12, '13326637c723c0de3f572908f831e860cde394a8', 4, '2014-01-06 12:00:00+00', false, 1, 1, NULL, false, 3006046174),
	(13, '65939b99a9a527bf9eaf960c3a40fe0a5cf0cd73', 4, '2014-01-05 12:00:00+00', false, 1, 1, NULL, false, 3006046174),
	(14, '480c73572fa47c36bb83a8f8b543dffc2bc01cfb', 4, '2014-01-04 12:00:00+00', false, 1, 1, NULL, false, 3006046174),
	(15, '4e58cc9bd3b184941776392d3b87bb24a08e7148', 4, '2014-01-03 12:00:00+00', false, 0, 1, NULL, false, 2883644507),
	(16, '4e58cc9bd3b184941776392d3b87bb24a08e7148', 13, '2014-01-03 12:00:00+00', false, 0, 1, NULL, true, 2883644507),
	(17, 'ba8c5a2203807a66ba171baa2970efaf6f7bbad1', 4, '2014-01-02 12:00:00+00', false, 0, 1, NULL, false, 2927363716),
	(18, '9a9aec26b2cffdd567bf32d5893c62a5bef3068b', 4, '2014-02-01 12:00:00+00', false, 0, 1, '79ce52df416204236e48e9de431dc354591cf33b', false, 1557830757);
INSERT INTO public.libraries_commitauthor (id, name, user_id, is_bot, email, origin, repository_id, raw_name, raw_email, mapped_name, mapped_email, former_user_id, split_from_id) VALUES
	(1, 'Ada Vale', 1, false, '', 'metadata', NULL, 'Ada Vale', '', 'Ada Vale', '', NULL, NULL),
	(2, 'Bo Lund', 2, false, 'bo@x.test', 'metadata', NULL, 'Bo Lund', 'bo@x.test', 'Bo Lund', 'bo@x.test', NULL, NULL),
	(3, 'Gus Thorn', 3, false, 'gus@x.test', 'commit', 1, 'Gus Thorn', 'gus@x.test', 'Gus Thorn', 'gus@x.test', NULL, NULL),
	(4, 'Ada Vale', 1, false, 'ada@x.test', 'commit', 1, 'Ada Vale', 'ada@x.test', 'Ada Vale', 'ada@x.test', NULL, NULL),
	(6, 'Ed Quist', 5, false, 'ed@x.test', 'commit', 1, 'Ed Quist', 'ed@x.test', 'Ed Quist', 'ed@x.test', NULL, NULL),
	(8, 'Cy Marsh', 6, false, 'team@x.test', 'commit', 1, 'Cy Marsh', 'team@x.test', 'Cy Marsh', 'team@x.test', NULL, NULL),
	(9, 'tidy[bot]', NULL, true, 'tidy@x.test', 'commit', 1, 'tidy[bot]', 'tidy@x.test', 'tidy[bot]', 'tidy@x.test', NULL, NULL),
	(10, 'A. Vale', 7, false, 'other@z.test', 'commit', 1, 'A. Vale', 'other@z.test', 'A. Vale', 'other@z.test', NULL, NULL),
	(12, 'Bo Lund', 2, false, 'bo@x.test', 'commit', 1, 'bo', 'old@x.test', 'Bo Lund', 'bo@x.test', NULL, NULL),
	(13, 'Bo Lund', 2, false, 'bo@x.test', 'commit', 1, 'Bo Lund', 'bo@x.test', 'Bo Lund', 'bo@x.test', NULL, NULL),
	(14, 'Bo Lund', 2, false, '', 'csv', NULL, 'Bo Lund', '', 'Bo Lund', '', NULL, NULL),
	(15, 'Ada Vale', 1, false, '', 'csv', NULL, 'Ada Vale', '', 'Ada Vale', '', NULL, NULL),
	(11, 'av', 1, false, 'av@y.test', 'commit', 1, 'av', 'av@y.test', 'av', 'av@y.test', NULL, NULL),
	(7, 'Di Okoro', 9, false, 'team@x.test', 'commit', 1, 'Di Okoro', 'team@x.test', 'Di Okoro', 'team@x.test', NULL, 6);
INSERT INTO public.libraries_library (id, name, key) VALUES
	(1, 'wick', 'wick');
INSERT INTO public.libraries_library_authors (id, library_id, user_id) VALUES
	(1, 1, 1);
INSERT INTO public.libraries_libraryversion (id, library_id, version_id, repository_id, stands_in) VALUES
	(1, 1, 1, 1, false);
INSERT INTO public.libraries_libraryversion_authors (id, libraryversion_id, user_id) VALUES
	(1, 1, 1);
INSERT INTO public.libraries_libraryversion_maintainers (id, libraryversion_id, user_id) VALUES
	(1, 1, 2);
INSERT INTO public.news_entry (id, slug, title, external_url, publish_at, author_id, moderator_id, approved_at, deleted_at, signature_id, file) VALUES
	(1, '2014-06-01-wick-is-out-a4920d', 'Wick is out', '', '2014-06-01 00:00:00+00', 2, 0, '2026-12-26 09:45:33.271399+00', NULL, 14, '/the/community/posts.csv');
INSERT INTO public.pipeline_alembic_version (version_num) VALUES
	('0001');
INSERT INTO public.pipeline_badge_event (id, happened_at, kind, user_id, tier_id, grant_count, threshold, run_id, dagster_run_id, actor, note) VALUES
	(1, '2026-12-26 09:45:33.785902+00', 'awarded', 1, 1, 1, 1, 3, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(2, '2026-12-26 09:45:33.80214+00', 'awarded', 1, 11, 6, 1, 1, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(3, '2026-12-26 09:45:33.80214+00', 'awarded', 2, 11, 3, 1, 1, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(4, '2026-12-26 09:45:33.80214+00', 'awarded', 3, 11, 1, 1, 1, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(6, '2026-12-26 09:45:33.80214+00', 'awarded', 5, 11, 1, 1, 1, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(7, '2026-12-26 09:45:33.80214+00', 'awarded', 6, 11, 2, 1, 1, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(8, '2026-12-26 09:45:33.80214+00', 'awarded', 7, 11, 1, 1, 1, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(10, '2026-12-26 09:45:33.810637+00', 'awarded', 1, 16, 1, 1, 7, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(12, '2026-12-26 09:45:33.818723+00', 'awarded', 2, 21, 1, 1, 4, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(13, '2026-12-26 09:45:33.827116+00', 'awarded', 1, 26, 3, 1, 2, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(14, '2026-12-26 09:45:33.827116+00', 'awarded', 1, 27, 3, 3, 2, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(15, '2026-12-26 09:45:33.827116+00', 'awarded', 2, 26, 1, 1, 2, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(16, '2026-12-26 09:45:33.827116+00', 'awarded', 3, 26, 1, 1, 2, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(17, '2026-12-26 09:45:33.835415+00', 'awarded', 2, 36, 1, 1, 6, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(18, '2026-12-26 09:45:34.599099+00', 'awarded', 2, 31, 1, 1, NULL, '', 'moderator', 'a manual grant'),
	(19, '2026-12-26 09:45:35.173281+00', 'lost', 2, 26, 0, 1, NULL, '', 'moderator', 'grant 20 was invalidated: Copied'),
	(20, '2026-12-26 09:45:35.769718+00', 'revoked', 2, 11, 3, 1, NULL, '', 'moderator', 'Under review'),
	(9, '2026-12-26 09:45:33.80214+00', 'awarded', 1, 11, 1, 1, 1, '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'moderator', ''),
	(21, '2026-12-26 09:45:38.00141+00', 'awarded', 9, 11, 1, 1, NULL, '', 'moderator', 'a split of member 9 from member 6'),
	(22, '2026-12-26 09:45:45.342101+00', 'lost', 3, 26, 0, 1, 15, 'd29f2b92-75c4-40c2-86e3-17c03921cd8f', 'moderator', '');
INSERT INTO public.pipeline_credit (id, libraryversion_id, signature_id, role) VALUES
	(1, 1, 1, 'author'),
	(2, 1, 2, 'maintainer');
INSERT INTO public.pipeline_erased (id, digest) VALUES
	(1, '7301b11a5669ae0a3266806b2e144eed75058cf23d7cce8403e78167016f4b96'),
	(2, '791c0c5a7532a2423f61500621799f6191c1c088f703c477699effd133ecb62e'),
	(3, 'b81397c650481b24cb6c40c17462483b48558fb297ef65223dc0d2d1149a0f32'),
	(4, 'f12e85082a22c991591053f788b722d0b470a4342a172069f5c51ecd25b3290a');
INSERT INTO public.pipeline_grant_event (id, happened_at, kind, grant_id, actor, note) VALUES
	(1, '2026-12-26 09:45:34.58796+00', 'granted', 28, 'moderator', 'Answers questions'),
	(2, '2026-12-26 09:45:35.161541+00', 'invalidated', 20, 'moderator', 'Copied');
INSERT INTO public.pipeline_member_event (id, happened_at, user_id, actor, note) VALUES
	(1, '2026-12-26 09:45:37.243909+00', 1, 'moderator', 'merged with member 8'),
	(2, '2026-12-26 09:45:37.944235+00', 6, 'moderator', 'member 9 split off'),
	(3, '2026-12-26 09:45:37.945731+00', 9, 'moderator', 'split off from member 6'),
	(4, '2026-12-26 09:45:38.698067+00', 5, 'moderator', 'hidden'),
	(5, '2026-12-26 09:45:39.33874+00', 4, 'moderator', 'erased');
INSERT INTO public.pipeline_reading (id, happened_at, upstream, dagster_run_id, row_count, error) VALUES
	(1, '2026-12-26 09:45:32.042089+00', 'libraries', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 1, ''),
	(2, '2026-12-26 09:45:32.217273+00', 'commits', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 17, ''),
	(3, '2026-12-26 09:45:32.491754+00', 'authors', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 8, ''),
	(4, '2026-12-26 09:45:33.297387+00', 'posts', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 1, ''),
	(5, '2026-12-26 09:45:33.446139+00', 'reviews', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 1, ''),
	(6, '2026-12-26 09:45:41.775217+00', 'libraries', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 1, ''),
	(7, '2026-12-26 09:45:41.990682+00', 'commits', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 15, ''),
	(8, '2026-12-26 09:45:42.133746+00', 'authors', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 7, ''),
	(9, '2026-12-26 09:45:42.836815+00', 'posts', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 1, '/the/community/broken.csv, line 2: "someday" is not a whole date; write it as YYYY-MM-DD.'),
	(10, '2026-12-26 09:45:42.953319+00', 'reviews', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 1, '');
INSERT INTO public.pipeline_repository (id, location, name, tips, libraries_digest, libraries_warnings) VALUES
	(1, '/the/community/wick', 'wick', '79ce52df416204236e48e9de431dc354591cf33b', '8a704caa23812a3119784908cf3aaa4c3eac5e9ed2810faa653781844f36ceb9', '');
INSERT INTO public.pipeline_resolution (id, digest) VALUES
	(2, '05dd9766faa71a8a43afaf69a76f16c0733d072b44859c29424732168581a6c7');
INSERT INTO public.pipeline_run (run_id, started_by, actor, dagster_run_id, scope, refusal) VALUES
	(1, 'cli', 'moderator', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'release_tasks', ''),
	(2, 'cli', 'moderator', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'release_tasks', ''),
	(3, 'cli', 'moderator', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'release_tasks', ''),
	(4, 'cli', 'moderator', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'release_tasks', ''),
	(5, 'cli', 'moderator', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'release_tasks', ''),
	(6, 'cli', 'moderator', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'release_tasks', ''),
	(7, 'cli', 'moderator', '5e0234cc-9a9e-4cfd-898d-bca3fa0eb076', 'release_tasks', ''),
	(8, 'cli', 'moderator', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 'release_tasks', ''),
	(9, 'cli', 'moderator', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 'release_tasks', ''),
	(10, 'cli', 'moderator', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 'release_tasks', ''),
	(11, 'cli', 'moderator', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 'release_tasks', ''),
	(12, 'cli', 'moderator', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 'release_tasks', ''),
	(13, 'cli', 'moderator', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 'release_tasks', ''),
	(14, 'cli', 'moderator', '4f9b8946-31ad-48ec-ab1b-51cb3c85fd31', 'release_tasks', ''),
	(15, 'cli', 'moderator', 'd29f2b92-75c4-40c2-86e3-17c03921cd8f', '', '');
INSERT INTO public.pipeline_run_change (id, run_id, user_id, added, removed) VALUES
	(1, 1, 1, 6, 0),
	(2, 1, 2, 3, 0),
	(3, 1, 3, 1, 0),
	(5, 1, 5, 1, 0),
	(6, 1, 6, 2, 0),
	(7, 1, 7, 1, 0),
	(9, 2, 1, 3, 0),
	(10, 2, 2, 1, 0),
	(11, 2, 3, 1, 0),
	(12, 3, 1, 1, 0),
	(13, 4, 2, 1, 0),
	(14, 5, 1, 1, 0),
	(15, 6, 2, 1, 0),
	(16, 7, 1, 1, 0),
	(8, 1, 1, 1, 0),
	(18, 15, 3, 0, 1);
INSERT INTO public.users_user (id, email, display_name, is_active, hide_badges) VALUES
	(1, 'ada@x.test', 'Ada Vale', true, false),
	(2, 'bo@x.test', 'Bo Lund', true, false),
	(3, 'gus@x.test', 'Gus Thorn', true, false),
	(7, 'other@z.test', 'A. Vale', true, false),
	(6, 'team@x.test', 'Cy Marsh', true, false),
	(9, 'team@x.test', 'Di Okoro', true, false),
	(5, 'ed@x.test', 'Ed Quist', true, true);
INSERT INTO public.versions_review (id, submission, submitter_raw, review_dates, file) VALUES
	(1, 'Wick', 'Ada Vale', 'May 2014', '/the/community/reviews.csv');
INSERT INTO public.versions_review_submitters (id, review_id, commitauthor_id) VALUES
	(1, 1, 15);
INSERT INTO public.versions_version (id, name, release_date, beta, full_release, repository_id) VALUES
	(1, 'v1.0', '2014-01-15', false, true, 1);
SELECT pg_catalog.setval('public.badges_achievement_id_seq', 8, true);
SELECT pg_catalog.setval('public.badges_achievementsyncrun_id_seq', 15, true);
SELECT pg_catalog.setval('public.badges_badge_id_seq', 8, true);
SELECT pg_catalog.setval('public.badges_badgetier_id_seq', 41, true);
SELECT pg_catalog.setval('public.badges_userachievement_id_seq', 28, true);
SELECT pg_catalog.setval('public.badges_userbadge_id_seq', 19, true);
SELECT pg_catalog.setval('public.django_content_type_id_seq', 5, true);
SELECT pg_catalog.setval('public.libraries_commit_id_seq', 18, true);
SELECT pg_catalog.setval('public.libraries_commitauthor_id_seq', 16, true);
SELECT pg_catalog.setval('public.libraries_library_authors_id_seq', 1, true);
SELECT pg_catalog.setval('public.libraries_library_id_seq', 1, true);
SELECT pg_catalog.setval('public.libraries_libraryversion_authors_id_seq', 1, true);
SELECT pg_catalog.setval('public.libraries_libraryversion_id_seq', 1, true);
SELECT pg_catalog.setval('public.libraries_libraryversion_maintainers_id_seq', 1, true);
SELECT pg_catalog.setval('public.news_entry_id_seq', 1, true);
SELECT pg_catalog.setval('public.pipeline_badge_event_id_seq', 22, true);
SELECT pg_catalog.setval('public.pipeline_credit_id_seq', 2, true);
SELECT pg_catalog.setval('public.pipeline_erased_id_seq', 4, true);
SELECT pg_catalog.setval('public.pipeline_grant_event_id_seq', 2, true);
SELECT pg_catalog.setval('public.pipeline_member_event_id_seq', 5, true);
SELECT pg_catalog.setval('public.pipeline_reading_id_seq', 10, true);
SELECT pg_catalog.setval('public.pipeline_repository_id_seq', 1, true);
SELECT pg_catalog.setval('public.pipeline_resolution_id_seq', 2, true);
SELECT pg_catalog.setval('public.pipeline_run_change_id_seq', 18, true);
SELECT pg_catalog.setval('public.users_user_id_seq', 9, true);
SELECT pg_catalog.setval('public.versions_review_id_seq', 1, true);
SELECT pg_catalog.setval('public.versions_review_submitters_id_seq', 2, true);
SELECT pg_catalog.setval('public.versions_version_id_seq', 1, true);
ALTER TABLE ONLY public.badges_achievement
    ADD CONSTRAINT badges_achievement_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.badges_achievement
    ADD CONSTRAINT badges_achievement_slug_key UNIQUE (slug);
ALTER TABLE ONLY public.badges_achievementsyncrun
    ADD CONSTRAINT badges_achievementsyncrun_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.badges_badge
    ADD CONSTRAINT badges_badge_label_key UNIQUE (label);
ALTER TABLE ONLY public.badges_badge
    ADD CONSTRAINT badges_badge_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.badges_badgetier
    ADD CONSTRAINT badges_badgetier_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.badges_userachievement
    ADD CONSTRAINT badges_userachievement_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.badges_userbadge
    ADD CONSTRAINT badges_userbadge_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.libraries_commit
    ADD CONSTRAINT libraries_commit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.libraries_commitauthor
    ADD CONSTRAINT libraries_commitauthor_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.libraries_library_authors
    ADD CONSTRAINT libraries_library_authors_once UNIQUE (library_id, user_id);
ALTER TABLE ONLY public.libraries_library_authors
    ADD CONSTRAINT libraries_library_authors_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.libraries_library
    ADD CONSTRAINT libraries_library_key_key UNIQUE (key);
ALTER TABLE ONLY public.libraries_library
    ADD CONSTRAINT libraries_library_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.libraries_libraryversion_authors
    ADD CONSTRAINT libraries_libraryversion_authors_once UNIQUE (libraryversion_id, user_id);
ALTER TABLE ONLY public.libraries_libraryversion_authors
    ADD CONSTRAINT libraries_libraryversion_authors_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.libraries_libraryversion_maintainers
    ADD CONSTRAINT libraries_libraryversion_maintainers_once UNIQUE (libraryversion_id, user_id);
ALTER TABLE ONLY public.libraries_libraryversion_maintainers
    ADD CONSTRAINT libraries_libraryversion_maintainers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.libraries_libraryversion
    ADD CONSTRAINT libraries_libraryversion_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.news_entry
    ADD CONSTRAINT news_entry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pipeline_alembic_version
    ADD CONSTRAINT pipeline_alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.pipeline_badge_event
    ADD CONSTRAINT pipeline_badge_event_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pipeline_credit
    ADD CONSTRAINT pipeline_credit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pipeline_erased
    ADD CONSTRAINT pipeline_erased_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.pipeline_erased
    ADD CONSTRAINT pipeline_erased_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pipeline_grant_event
    ADD CONSTRAINT pipeline_grant_event_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pipeline_member_event
    ADD CONSTRAINT pipeline_member_event_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pipeline_pending
    ADD CONSTRAINT pipeline_pending_pkey PRIMARY KEY (achievement_id, user_id);
ALTER TABLE ONLY public.pipeline_reading
    ADD CONSTRAINT pipeline_reading_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pipeline_repository
    ADD CONSTRAINT pipeline_repository_location_key UNIQUE (location);
ALTER TABLE ONLY public.pipeline_repository
    ADD CONSTRAINT pipeline_repository_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pipeline_resolution
    ADD CONSTRAINT pipeline_resolution_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pipeline_run_change
    ADD CONSTRAINT pipeline_run_change_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pipeline_run
    ADD CONSTRAINT pipeline_run_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.badges_userbadge
    ADD CONSTRAINT unique_user_badge_tier UNIQUE (badge_id, user_id, tier_id);
ALTER TABLE ONLY public.users_user
    ADD CONSTRAINT users_user_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.versions_review
    ADD CONSTRAINT versions_review_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.versions_review_submitters
    ADD CONSTRAINT versions_review_submitters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.versions_version
    ADD CONSTRAINT versions_version_pkey PRIMARY KEY (id);
CREATE INDEX badges_userachievement_counts ON public.badges_userachievement USING btree (achievement_id, user_id, is_valid);
CREATE INDEX ix_badges_userbadge_user_id ON public.badges_userbadge USING btree (user_id);
CREATE INDEX ix_libraries_commit_author_id ON public.libraries_commit USING btree (author_id);
CREATE INDEX ix_libraries_commit_repository_id ON public.libraries_commit USING btree (repository_id);
CREATE INDEX ix_libraries_commitauthor_repository_id ON public.libraries_commitauthor USING btree (repository_id);
CREATE INDEX ix_libraries_commitauthor_user_id ON public.libraries_commitauthor USING btree (user_id);
CREATE INDEX ix_libraries_libraryversion_version_id ON public.libraries_libraryversion USING btree (version_id);
CREATE INDEX ix_pipeline_badge_event_user_id ON public.pipeline_badge_event USING btree (user_id);
CREATE INDEX ix_pipeline_credit_libraryversion_id ON public.pipeline_credit USING btree (libraryversion_id);
CREATE INDEX ix_pipeline_grant_event_grant_id ON public.pipeline_grant_event USING btree (grant_id);
CREATE INDEX ix_pipeline_reading_dagster_run_id ON public.pipeline_reading USING btree (dagster_run_id);
CREATE INDEX ix_pipeline_run_change_run_id ON public.pipeline_run_change USING btree (run_id);
CREATE INDEX ix_pipeline_run_dagster_run_id ON public.pipeline_run USING btree (dagster_run_id);
CREATE INDEX ix_versions_review_submitters_review_id ON public.versions_review_submitters USING btree (review_id);
CREATE UNIQUE INDEX unique_active_badgetier_per_rank ON public.badges_badgetier USING btree (badge_id, rank) WHERE is_active;
CREATE UNIQUE INDEX unique_automatic_user_achievement_dedup ON public.badges_userachievement USING btree (user_id, achievement_id, dedup_info) WHERE ((dedup_info IS NOT NULL) AND ((source_type)::text = 'automatic'::text));
ALTER TABLE ONLY public.badges_achievementsyncrun
    ADD CONSTRAINT badges_achievementsyncrun_triggered_by_id_fkey FOREIGN KEY (triggered_by_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_badge
    ADD CONSTRAINT badges_badge_achievement_id_fkey FOREIGN KEY (achievement_id) REFERENCES public.badges_achievement(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_badgetier
    ADD CONSTRAINT badges_badgetier_badge_id_fkey FOREIGN KEY (badge_id) REFERENCES public.badges_badge(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_badgetier
    ADD CONSTRAINT badges_badgetier_deactivated_by_id_fkey FOREIGN KEY (deactivated_by_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_userachievement
    ADD CONSTRAINT badges_userachievement_achievement_id_fkey FOREIGN KEY (achievement_id) REFERENCES public.badges_achievement(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_userachievement
    ADD CONSTRAINT badges_userachievement_granted_by_id_fkey FOREIGN KEY (granted_by_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_userachievement
    ADD CONSTRAINT badges_userachievement_invalidated_by_id_fkey FOREIGN KEY (invalidated_by_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_userachievement
    ADD CONSTRAINT badges_userachievement_source_content_type_id_fkey FOREIGN KEY (source_content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_userachievement
    ADD CONSTRAINT badges_userachievement_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_userbadge
    ADD CONSTRAINT badges_userbadge_badge_id_fkey FOREIGN KEY (badge_id) REFERENCES public.badges_badge(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_userbadge
    ADD CONSTRAINT badges_userbadge_revoked_by_id_fkey FOREIGN KEY (revoked_by_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_userbadge
    ADD CONSTRAINT badges_userbadge_tier_id_fkey FOREIGN KEY (tier_id) REFERENCES public.badges_badgetier(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.badges_userbadge
    ADD CONSTRAINT badges_userbadge_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_commit
    ADD CONSTRAINT libraries_commit_author_id_fkey FOREIGN KEY (author_id) REFERENCES public.libraries_commitauthor(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_commit
    ADD CONSTRAINT libraries_commit_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.pipeline_repository(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_commitauthor
    ADD CONSTRAINT libraries_commitauthor_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.pipeline_repository(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_commitauthor
    ADD CONSTRAINT libraries_commitauthor_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_library_authors
    ADD CONSTRAINT libraries_library_authors_library_id_fkey FOREIGN KEY (library_id) REFERENCES public.libraries_library(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_library_authors
    ADD CONSTRAINT libraries_library_authors_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_libraryversion_authors
    ADD CONSTRAINT libraries_libraryversion_authors_libraryversion_id_fkey FOREIGN KEY (libraryversion_id) REFERENCES public.libraries_libraryversion(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_libraryversion_authors
    ADD CONSTRAINT libraries_libraryversion_authors_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_libraryversion
    ADD CONSTRAINT libraries_libraryversion_library_id_fkey FOREIGN KEY (library_id) REFERENCES public.libraries_library(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_libraryversion_maintainers
    ADD CONSTRAINT libraries_libraryversion_maintainers_libraryversion_id_fkey FOREIGN KEY (libraryversion_id) REFERENCES public.libraries_libraryversion(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_libraryversion_maintainers
    ADD CONSTRAINT libraries_libraryversion_maintainers_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_libraryversion
    ADD CONSTRAINT libraries_libraryversion_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.pipeline_repository(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.libraries_libraryversion
    ADD CONSTRAINT libraries_libraryversion_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.versions_version(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.news_entry
    ADD CONSTRAINT news_entry_author_id_fkey FOREIGN KEY (author_id) REFERENCES public.users_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.pipeline_credit
    ADD CONSTRAINT pipeline_credit_libraryversion_id_fkey FOREIGN KEY (libraryversion_id) REFERENCES public.libraries_libraryversion(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.pipeline_credit
    ADD CONSTRAINT pipeline_credit_signature_id_fkey FOREIGN KEY (signature_id) REFERENCES public.libraries_commitauthor(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.versions_review_submitters
    ADD CONSTRAINT versions_review_submitters_commitauthor_id_fkey FOREIGN KEY (commitauthor_id) REFERENCES public.libraries_commitauthor(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.versions_review_submitters
    ADD CONSTRAINT versions_review_submitters_review_id_fkey FOREIGN KEY (review_id) REFERENCES public.versions_review(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.versions_version
    ADD CONSTRAINT versions_version_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.pipeline_repository(id) DEFERRABLE INITIALLY DEFERRED;
