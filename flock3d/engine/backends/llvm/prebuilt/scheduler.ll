; Generated from kernels/scheduler.py by `python -m kernels`. Do not edit.
define i64 @lead(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = getelementptr i8, ptr %4, i64 8
  %7 = load i64, ptr %6, align 8
  %8 = icmp slt i64 %5, %7
  br i1 %8, label %9, label %187
9:
  %10 = getelementptr i8, ptr %4, i64 16
  %11 = getelementptr i8, ptr %4, i64 40
  %12 = getelementptr i8, ptr %4, i64 32
  %13 = getelementptr i8, ptr %4, i64 24
  %14 = getelementptr i8, ptr %4, i64 128
  %15 = getelementptr i8, ptr %4, i64 64
  %16 = getelementptr i8, ptr %4, i64 80
  %17 = load i64, ptr %10, align 8
  %18 = load i64, ptr %11, align 8
  br label %19
19:
  %20 = phi i64 [ %171, %170 ], [ %7, %9 ]
  %21 = phi i64 [ %175, %170 ], [ %5, %9 ]
  %22 = phi i64 [ %173, %170 ], [ %18, %9 ]
  %23 = phi i64 [ 0, %170 ], [ %17, %9 ]
  %24 = phi i64 [ %174, %170 ], [ %1, %9 ]
  %25 = icmp slt i64 %23, %22
  br i1 %25, label %26, label %170
26:
  %27 = phi i64 [ %164, %161 ], [ %23, %19 ]
  %28 = phi i64 [ %162, %161 ], [ %24, %19 ]
  %29 = load i64, ptr %12, align 8
  %30 = mul i64 %27, 48
  %31 = add i64 %29, %30
  %32 = inttoptr i64 %31 to ptr
  %33 = getelementptr inbounds nuw i8, ptr %32, i64 24
  %34 = load i64, ptr %33, align 1
  %35 = icmp ult i64 %34, 2
  br i1 %35, label %47, label %36
36:
  %37 = load i64, ptr %4, align 8
  %38 = add nsw i64 %37, 1
  %39 = srem i64 %38, %34
  %40 = xor i64 %39, %34
  %41 = icmp slt i64 %40, 0
  %42 = icmp ne i64 %39, 0
  %43 = and i1 %42, %41
  %44 = select i1 %43, i64 %34, i64 0
  %45 = sub i64 0, %44
  %46 = icmp eq i64 %39, %45
  br i1 %46, label %47, label %161
47:
  %48 = load i64, ptr %13, align 8
  %49 = icmp eq i64 %48, 0
  br i1 %49, label %50, label %72
50:
  %51 = getelementptr inbounds nuw i8, ptr %32, i64 32
  %52 = load i64, ptr %51, align 1
  %53 = getelementptr inbounds nuw i8, ptr %32, i64 40
  %54 = load i64, ptr %53, align 1
  %55 = icmp slt i64 %54, 1
  br i1 %55, label %72, label %56
56:
  %57 = phi i64 [ %58, %56 ], [ 0, %50 ]
  %58 = add nuw nsw i64 %57, 1
  %59 = mul i64 %57, 24
  %60 = add i64 %59, %52
  %61 = inttoptr i64 %60 to ptr
  %62 = getelementptr inbounds nuw i8, ptr %61, i64 8
  %63 = load i64, ptr %62, align 1
  %64 = inttoptr i64 %63 to ptr
  %65 = load i64, ptr %64, align 8
  %66 = getelementptr inbounds nuw i8, ptr %61, i64 16
  %67 = load i64, ptr %66, align 1
  %68 = add nsw i64 %67, %65
  %69 = load i64, ptr %61, align 1
  %70 = inttoptr i64 %69 to ptr
  store i64 %68, ptr %70, align 8
  %71 = icmp eq i64 %54, %58
  br i1 %71, label %72, label %56
72:
  %73 = getelementptr inbounds nuw i8, ptr %32, i64 16
  %74 = load i64, ptr %73, align 1
  %75 = icmp eq i64 %74, 1
  br i1 %75, label %76, label %86
76:
  %77 = load i64, ptr %32, align 1
  %78 = getelementptr inbounds nuw i8, ptr %32, i64 8
  %79 = load i64, ptr %78, align 1
  %80 = inttoptr i64 %77 to ptr
  %81 = tail call i64 %80(i64 %79, i64 0, i64 %2)
  %82 = add nsw i64 %28, -1
  switch i64 %81, label %161 [
    i64 2, label %187
    i64 1, label %83
  ]
83:
  %84 = load i64, ptr %4, align 8
  %85 = add nsw i64 %84, 1
  store i64 %85, ptr %6, align 8
  br label %161
86:
  %87 = load i64, ptr %13, align 8
  %88 = icmp eq i64 %87, 0
  br i1 %88, label %89, label %94
89:
  store i64 1, ptr %13, align 8
  store i64 0, ptr %14, align 8
  %90 = shl i64 %74, 32
  %91 = load atomic i64, ptr %15 acquire, align 8
  %92 = sub nsw i64 %90, %91
  %93 = atomicrmw add ptr %15, i64 %92 acq_rel, align 8
  br label %94
94:
  br label %95
95:
  %96 = load atomic i64, ptr %15 acquire, align 8
  %97 = and i64 %96, 4294967295
  %98 = ashr i64 %96, 32
  %99 = icmp eq i64 %97, %98
  br i1 %99, label %143, label %100
100:
  %101 = add nsw i64 %96, 1
  %102 = cmpxchg ptr %15, i64 %96, i64 %101 acq_rel acquire, align 8
  %103 = extractvalue { i64, i1 } %102, 1
  br i1 %103, label %104, label %95
104:
  %105 = load i64, ptr %12, align 8
  %106 = load i64, ptr %10, align 8
  %107 = mul i64 %106, 48
  %108 = add i64 %107, %105
  %109 = inttoptr i64 %108 to ptr
  %110 = load i64, ptr %109, align 1
  %111 = getelementptr inbounds nuw i8, ptr %109, i64 8
  %112 = load i64, ptr %111, align 1
  %113 = inttoptr i64 %110 to ptr
  %114 = tail call i64 %113(i64 %112, i64 %97, i64 %2)
  %115 = atomicrmw add ptr %14, i64 1 acq_rel, align 8
  %116 = add nsw i64 %28, -1
  %117 = icmp slt i64 %28, 2
  br i1 %117, label %180, label %118
118:
  %119 = phi i64 [ %141, %129 ], [ %116, %104 ]
  br label %120
120:
  %121 = load atomic i64, ptr %15 acquire, align 8
  %122 = and i64 %121, 4294967295
  %123 = ashr i64 %121, 32
  %124 = icmp eq i64 %122, %123
  br i1 %124, label %143, label %125
125:
  %126 = add nsw i64 %121, 1
  %127 = cmpxchg ptr %15, i64 %121, i64 %126 acq_rel acquire, align 8
  %128 = extractvalue { i64, i1 } %127, 1
  br i1 %128, label %129, label %120
129:
  %130 = load i64, ptr %12, align 8
  %131 = load i64, ptr %10, align 8
  %132 = mul i64 %131, 48
  %133 = add i64 %132, %130
  %134 = inttoptr i64 %133 to ptr
  %135 = load i64, ptr %134, align 1
  %136 = getelementptr inbounds nuw i8, ptr %134, i64 8
  %137 = load i64, ptr %136, align 1
  %138 = inttoptr i64 %135 to ptr
  %139 = tail call i64 %138(i64 %137, i64 %122, i64 %2)
  %140 = atomicrmw add ptr %14, i64 1 acq_rel, align 8
  %141 = add nsw i64 %119, -1
  %142 = icmp slt i64 %119, 2
  br i1 %142, label %180, label %118
143:
  %144 = phi i64 [ %119, %120 ], [ %28, %95 ]
  %145 = load atomic i64, ptr %14 acquire, align 8
  %146 = icmp slt i64 %145, %74
  br i1 %146, label %147, label %160
147:
  %148 = phi i64 [ %157, %156 ], [ 0, %143 ]
  %149 = icmp slt i64 %148, 2000
  br i1 %149, label %150, label %152
150:
  %151 = add nsw i64 %148, 1
  br label %156
152:
  %153 = load i64, ptr %16, align 8
  %154 = inttoptr i64 %153 to ptr
  %155 = tail call i64 %154(i64 0)
  br label %156
156:
  %157 = phi i64 [ %151, %150 ], [ 0, %152 ]
  %158 = load atomic i64, ptr %14 acquire, align 8
  %159 = icmp slt i64 %158, %74
  br i1 %159, label %147, label %160
160:
  store i64 0, ptr %13, align 8
  br label %161
161:
  %162 = phi i64 [ %28, %36 ], [ %181, %180 ], [ %82, %76 ], [ %82, %83 ], [ %144, %160 ]
  %163 = load i64, ptr %10, align 8
  %164 = add nsw i64 %163, 1
  store i64 %164, ptr %10, align 8
  %165 = load i64, ptr %11, align 8
  %166 = icmp slt i64 %164, %165
  br i1 %166, label %26, label %167
167:
  %168 = load i64, ptr %4, align 8
  %169 = load i64, ptr %6, align 8
  br label %170
170:
  %171 = phi i64 [ %20, %19 ], [ %169, %167 ]
  %172 = phi i64 [ %21, %19 ], [ %168, %167 ]
  %173 = phi i64 [ %22, %19 ], [ %165, %167 ]
  %174 = phi i64 [ %24, %19 ], [ %162, %167 ]
  store i64 0, ptr %10, align 8
  %175 = add nsw i64 %172, 1
  store i64 %175, ptr %4, align 8
  %176 = icmp slt i64 %174, 1
  %177 = icmp slt i64 %175, %171
  %178 = xor i1 %177, true
  %179 = select i1 %176, i1 true, i1 %178
  br i1 %179, label %184, label %19
180:
  %181 = phi i64 [ %116, %104 ], [ 0, %129 ]
  %182 = load i64, ptr %13, align 8
  %183 = icmp eq i64 %182, 0
  br i1 %183, label %161, label %187
184:
  %185 = select i1 %176, i1 %177, i1 false
  %186 = zext i1 %185 to i64
  br label %187
187:
  %188 = phi i64 [ 0, %3 ], [ %186, %184 ], [ %81, %76 ], [ 1, %180 ]
  ret i64 %188
}
define i64 @assist(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = getelementptr i8, ptr %4, i64 72
  %6 = load atomic i64, ptr %5 acquire, align 8
  %7 = icmp eq i64 %6, 0
  br i1 %7, label %88, label %8
8:
  %9 = getelementptr i8, ptr %4, i64 64
  %10 = freeze i64 %1
  %11 = icmp eq i64 %10, 0
  %12 = select i1 %11, i64 1, i64 -4294967296
  %13 = getelementptr i8, ptr %4, i64 32
  %14 = getelementptr i8, ptr %4, i64 16
  %15 = getelementptr i8, ptr %4, i64 128
  %16 = getelementptr i8, ptr %4, i64 80
  br i1 %11, label %17, label %52
17:
  %18 = phi i64 [ %49, %48 ], [ 0, %8 ]
  br label %19
19:
  %20 = load atomic i64, ptr %9 acquire, align 8
  %21 = and i64 %20, 4294967295
  %22 = ashr i64 %20, 32
  %23 = icmp eq i64 %21, %22
  br i1 %23, label %40, label %24
24:
  %25 = add nsw i64 %20, %12
  %26 = cmpxchg ptr %9, i64 %20, i64 %25 acq_rel acquire, align 8
  %27 = extractvalue { i64, i1 } %26, 1
  br i1 %27, label %28, label %19
28:
  %29 = load i64, ptr %13, align 8
  %30 = load i64, ptr %14, align 8
  %31 = mul i64 %30, 48
  %32 = add i64 %31, %29
  %33 = inttoptr i64 %32 to ptr
  %34 = load i64, ptr %33, align 1
  %35 = getelementptr inbounds nuw i8, ptr %33, i64 8
  %36 = load i64, ptr %35, align 1
  %37 = inttoptr i64 %34 to ptr
  %38 = tail call i64 %37(i64 %36, i64 %21, i64 %2)
  %39 = atomicrmw add ptr %15, i64 1 acq_rel, align 8
  br label %48
40:
  %41 = icmp slt i64 %18, 2000
  br i1 %41, label %46, label %42
42:
  %43 = load i64, ptr %16, align 8
  %44 = inttoptr i64 %43 to ptr
  %45 = tail call i64 %44(i64 0)
  br label %48
46:
  %47 = add nsw i64 %18, 1
  br label %48
48:
  %49 = phi i64 [ 0, %28 ], [ %47, %46 ], [ 0, %42 ]
  %50 = load atomic i64, ptr %5 acquire, align 8
  %51 = icmp eq i64 %50, 0
  br i1 %51, label %88, label %17
52:
  %53 = phi i64 [ %85, %84 ], [ 0, %8 ]
  br label %54
54:
  %55 = load atomic i64, ptr %9 acquire, align 8
  %56 = and i64 %55, 4294967295
  %57 = ashr i64 %55, 32
  %58 = icmp eq i64 %56, %57
  br i1 %58, label %76, label %59
59:
  %60 = add nsw i64 %55, %12
  %61 = cmpxchg ptr %9, i64 %55, i64 %60 acq_rel acquire, align 8
  %62 = extractvalue { i64, i1 } %61, 1
  br i1 %62, label %63, label %54
63:
  %64 = load i64, ptr %13, align 8
  %65 = load i64, ptr %14, align 8
  %66 = mul i64 %65, 48
  %67 = add i64 %66, %64
  %68 = inttoptr i64 %67 to ptr
  %69 = load i64, ptr %68, align 1
  %70 = getelementptr inbounds nuw i8, ptr %68, i64 8
  %71 = load i64, ptr %70, align 1
  %72 = add nsw i64 %57, -1
  %73 = inttoptr i64 %69 to ptr
  %74 = tail call i64 %73(i64 %71, i64 %72, i64 %2)
  %75 = atomicrmw add ptr %15, i64 1 acq_rel, align 8
  br label %84
76:
  %77 = icmp slt i64 %53, 2000
  br i1 %77, label %78, label %80
78:
  %79 = add nsw i64 %53, 1
  br label %84
80:
  %81 = load i64, ptr %16, align 8
  %82 = inttoptr i64 %81 to ptr
  %83 = tail call i64 %82(i64 0)
  br label %84
84:
  %85 = phi i64 [ 0, %63 ], [ %79, %78 ], [ 0, %80 ]
  %86 = load atomic i64, ptr %5 acquire, align 8
  %87 = icmp eq i64 %86, 0
  br i1 %87, label %88, label %52
88:
  ret i64 0
}
define i64 @abandon(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = getelementptr i8, ptr %4, i64 24
  %6 = load i64, ptr %5, align 8
  %7 = icmp eq i64 %6, 0
  br i1 %7, label %51, label %8
8:
  %9 = getelementptr i8, ptr %4, i64 64
  %10 = load atomic i64, ptr %9 acquire, align 8
  %11 = cmpxchg ptr %9, i64 %10, i64 0 acq_rel acquire, align 8
  %12 = extractvalue { i64, i1 } %11, 1
  br i1 %12, label %17, label %13
13:
  %14 = load atomic i64, ptr %9 acquire, align 8
  %15 = cmpxchg ptr %9, i64 %14, i64 0 acq_rel acquire, align 8
  %16 = extractvalue { i64, i1 } %15, 1
  br i1 %16, label %17, label %13
17:
  %18 = phi i64 [ %10, %8 ], [ %14, %13 ]
  %19 = getelementptr i8, ptr %4, i64 32
  %20 = load i64, ptr %19, align 8
  %21 = getelementptr i8, ptr %4, i64 16
  %22 = load i64, ptr %21, align 8
  %23 = mul i64 %22, 48
  %24 = add i64 %23, %20
  %25 = inttoptr i64 %24 to ptr
  %26 = getelementptr inbounds nuw i8, ptr %25, i64 16
  %27 = load i64, ptr %26, align 1
  %28 = ashr i64 %18, 32
  %29 = and i64 %18, 4294967295
  %30 = sub nsw i64 %29, %28
  %31 = add i64 %27, %30
  %32 = getelementptr i8, ptr %4, i64 128
  %33 = load atomic i64, ptr %32 acquire, align 8
  %34 = icmp slt i64 %33, %31
  br i1 %34, label %35, label %50
35:
  %36 = getelementptr i8, ptr %4, i64 80
  br label %37
37:
  %38 = phi i64 [ %47, %46 ], [ 0, %35 ]
  %39 = icmp slt i64 %38, 2000
  br i1 %39, label %40, label %42
40:
  %41 = add nsw i64 %38, 1
  br label %46
42:
  %43 = load i64, ptr %36, align 8
  %44 = inttoptr i64 %43 to ptr
  %45 = tail call i64 %44(i64 0)
  br label %46
46:
  %47 = phi i64 [ %41, %40 ], [ 0, %42 ]
  %48 = load atomic i64, ptr %32 acquire, align 8
  %49 = icmp slt i64 %48, %31
  br i1 %49, label %37, label %50
50:
  store i64 0, ptr %5, align 8
  br label %51
51:
  ret i64 0
}
