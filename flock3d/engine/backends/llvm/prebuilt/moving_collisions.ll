; Generated from kernels/moving_collisions.py by `python -m kernels`. Do not edit.
@.const.array.data.3.21 = internal unnamed_addr constant [120 x i8] c"3\19\99\AB\F7\D1\8A?(\AFH\9D^\FD\EF?+\08\F5\BF\B26\96?\01\BF\94\ED\12\02\EF?]\89\F3K\81I\BB??\9B~,\07\87\CC?\9EBDw\15\D6\C7\BF\09L2\B6E\90\B1?\EA\D0Y\C5\0E]\EF?4\99\C3\B47\7F\EE\BFiMF\9D\81\B7\BF?\045g\AB/\B0\D1\BF\D3\E9\C4\B6t\E1\D2?\920\F5\AA\0B\ED\B5?v\C3\E2\89\E5s\EE\BF", align 8
@.const.array.data.2.41 = internal unnamed_addr constant [624 x i8] c"\00\00\00@\A7y\E2\BF\00\00\00@\A7y\E2\BF\00\00\00@\A7y\E2\BF\00\00\00`\9E\A0\E6\BF\00\00\00`\9E\A0\E6\BF\00\00\00\00\00\00\00\00\00\00\00@\A7y\E2\BF\00\00\00@\A7y\E2\BF\00\00\00@\A7y\E2?\00\00\00`\9E\A0\E6\BF\00\00\00\00\00\00\00\00\00\00\00`\9E\A0\E6\BF\00\00\00\00\00\00\F0\BF\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00`\9E\A0\E6\BF\00\00\00\00\00\00\00\00\00\00\00`\9E\A0\E6?\00\00\00@\A7y\E2\BF\00\00\00@\A7y\E2?\00\00\00@\A7y\E2\BF\00\00\00`\9E\A0\E6\BF\00\00\00`\9E\A0\E6?\00\00\00\00\00\00\00\00\00\00\00@\A7y\E2\BF\00\00\00@\A7y\E2?\00\00\00@\A7y\E2?\00\00\00\00\00\00\00\00\00\00\00`\9E\A0\E6\BF\00\00\00`\9E\A0\E6\BF\00\00\00\00\00\00\00\00\00\00\00\00\00\00\F0\BF\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00`\9E\A0\E6\BF\00\00\00`\9E\A0\E6?\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\F0\BF\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\F0?\00\00\00\00\00\00\00\00\00\00\00`\9E\A0\E6?\00\00\00`\9E\A0\E6\BF\00\00\00\00\00\00\00\00\00\00\00\00\00\00\F0?\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00`\9E\A0\E6?\00\00\00`\9E\A0\E6?\00\00\00@\A7y\E2?\00\00\00@\A7y\E2\BF\00\00\00@\A7y\E2\BF\00\00\00`\9E\A0\E6?\00\00\00`\9E\A0\E6\BF\00\00\00\00\00\00\00\00\00\00\00@\A7y\E2?\00\00\00@\A7y\E2\BF\00\00\00@\A7y\E2?\00\00\00`\9E\A0\E6?\00\00\00\00\00\00\00\00\00\00\00`\9E\A0\E6\BF\00\00\00\00\00\00\F0?\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00`\9E\A0\E6?\00\00\00\00\00\00\00\00\00\00\00`\9E\A0\E6?\00\00\00@\A7y\E2?\00\00\00@\A7y\E2?\00\00\00@\A7y\E2\BF\00\00\00`\9E\A0\E6?\00\00\00`\9E\A0\E6?\00\00\00\00\00\00\00\00\00\00\00@\A7y\E2?\00\00\00@\A7y\E2?\00\00\00@\A7y\E2?", align 8
declare double @llvm.sqrt.f64(double)
define internal fastcc void @routine.0(ptr noalias %0, i64 %1, i64 %2, double %3, double %4, double %5) unnamed_addr nounwind {
  %7 = alloca { double, [3 x double] }, align 8
  %8 = alloca [2 x i64], align 8
  %9 = icmp slt i64 %2, 1
  br i1 %9, label %12, label %107
10:
  %11 = icmp eq i64 %2, %110
  br i1 %11, label %104, label %107
12:
  %13 = phi i8 [ %106, %104 ], [ 1, %6 ], [ 0, %107 ]
  store i8 %13, ptr %0, align 1
  ret void
14:
  %15 = inttoptr i64 %115 to ptr
  %16 = getelementptr i8, ptr %15, i64 8
  %17 = getelementptr i8, ptr %15, i64 16
  %18 = load double, ptr %17, align 8
  %19 = fsub double %5, %18
  %20 = load double, ptr %16, align 8
  %21 = fsub double %4, %20
  %22 = load double, ptr %15, align 8
  %23 = fsub double %3, %22
  %24 = fmul double %23, %23
  %25 = fmul double %21, %21
  %26 = fadd double %25, %24
  %27 = fmul double %19, %19
  %28 = fadd double %27, %26
  %29 = tail call double @llvm.sqrt.f64(double %28)
  %30 = getelementptr inbounds nuw i8, ptr %15, i64 24
  %31 = load double, ptr %30, align 8
  %32 = getelementptr i8, ptr %15, i64 32
  %33 = load double, ptr %32, align 8
  %34 = getelementptr i8, ptr %15, i64 40
  %35 = load double, ptr %34, align 8
  %36 = fsub double %35, %18
  %37 = fsub double %33, %20
  %38 = fsub double %31, %22
  %39 = fmul double %38, %38
  %40 = fmul double %37, %37
  %41 = fadd double %39, %40
  %42 = fmul double %36, %36
  %43 = fadd double %41, %42
  %44 = tail call double @llvm.sqrt.f64(double %43)
  %45 = fadd double %29, %44
  %46 = getelementptr inbounds nuw i8, ptr %15, i64 64
  %47 = load i64, ptr %46, align 8
  %48 = inttoptr i64 %47 to ptr
  %49 = getelementptr inbounds nuw i8, ptr %15, i64 72
  %50 = load i64, ptr %49, align 8
  %51 = inttoptr i64 %50 to ptr
  %52 = getelementptr inbounds nuw i8, ptr %15, i64 80
  %53 = load i64, ptr %52, align 8
  %54 = getelementptr inbounds nuw i8, ptr %15, i64 88
  %55 = load i64, ptr %54, align 8
  %56 = getelementptr inbounds nuw i8, ptr %15, i64 96
  %57 = load double, ptr %56, align 8
  %58 = getelementptr i8, ptr %15, i64 104
  %59 = load double, ptr %58, align 8
  %60 = getelementptr i8, ptr %15, i64 112
  %61 = load double, ptr %60, align 8
  %62 = fsub double %3, %57
  %63 = fsub double %4, %59
  %64 = fsub double %5, %61
  %65 = getelementptr inbounds nuw i8, ptr %15, i64 192
  %66 = load double, ptr %65, align 8
  %67 = fdiv double 1.000000e+00, %66
  %68 = fmul double %62, %67
  %69 = fmul double %63, %67
  %70 = fmul double %64, %67
  %71 = getelementptr inbounds nuw i8, ptr %15, i64 120
  %72 = load double, ptr %71, align 8
  %73 = getelementptr i8, ptr %15, i64 128
  %74 = load double, ptr %73, align 8
  %75 = getelementptr i8, ptr %15, i64 136
  %76 = load double, ptr %75, align 8
  %77 = fmul double %72, %68
  %78 = fmul double %69, %74
  %79 = fadd double %77, %78
  %80 = fmul double %70, %76
  %81 = fadd double %79, %80
  %82 = getelementptr inbounds nuw i8, ptr %15, i64 144
  %83 = load double, ptr %82, align 8
  %84 = getelementptr i8, ptr %15, i64 152
  %85 = load double, ptr %84, align 8
  %86 = getelementptr i8, ptr %15, i64 160
  %87 = load double, ptr %86, align 8
  %88 = fmul double %68, %83
  %89 = fmul double %69, %85
  %90 = fadd double %88, %89
  %91 = fmul double %70, %87
  %92 = fadd double %90, %91
  %93 = getelementptr inbounds nuw i8, ptr %15, i64 168
  %94 = load double, ptr %93, align 8
  %95 = getelementptr i8, ptr %15, i64 176
  %96 = load double, ptr %95, align 8
  %97 = getelementptr i8, ptr %15, i64 184
  %98 = load double, ptr %97, align 8
  %99 = fmul double %68, %94
  %100 = fmul double %69, %96
  %101 = fadd double %99, %100
  %102 = fmul double %70, %98
  %103 = fadd double %101, %102
  br label %118
104:
  %105 = icmp ne i64 %160, 31
  %106 = zext i1 %105 to i8
  br label %12
107:
  %108 = phi i64 [ %160, %10 ], [ 0, %6 ]
  %109 = phi i64 [ %110, %10 ], [ 0, %6 ]
  %110 = add nuw nsw i64 %109, 1
  %111 = shl i64 %109, 6
  %112 = add i64 %111, %1
  %113 = inttoptr i64 %112 to ptr
  %114 = getelementptr inbounds nuw i8, ptr %113, i64 56
  %115 = load i64, ptr %114, align 1
  call void @llvm.memset.p0.i64(ptr align 8 %7, i8 0, i64 32, i1 false)
  call fastcc void @routine.4(ptr %7, i64 %115, double %3, double %4, double %5, double 0.000000e+00)
  %116 = load double, ptr %7, align 8
  %117 = fcmp olt double %116, 0.000000e+00
  br i1 %117, label %12, label %14
118:
  %119 = phi i64 [ %108, %14 ], [ %160, %118 ]
  %120 = phi i64 [ 0, %14 ], [ %155, %118 ]
  %121 = mul nuw nsw i64 %120, 24
  %122 = getelementptr i8, ptr @.const.array.data.3.21, i64 %121
  %123 = load double, ptr %122, align 8
  %124 = getelementptr i8, ptr %122, i64 8
  %125 = load double, ptr %124, align 8
  %126 = getelementptr i8, ptr %122, i64 16
  %127 = load double, ptr %126, align 8
  %128 = fmul double %45, %123
  %129 = fadd double %3, %128
  %130 = fmul double %45, %125
  %131 = fadd double %4, %130
  %132 = fmul double %45, %127
  %133 = fadd double %5, %132
  %134 = fsub double %129, %57
  %135 = fmul double %67, %134
  %136 = fmul double %94, %135
  %137 = fsub double %131, %59
  %138 = fmul double %67, %137
  %139 = fmul double %96, %138
  %140 = fadd double %136, %139
  %141 = fsub double %133, %61
  %142 = fmul double %67, %141
  %143 = fmul double %98, %142
  %144 = fadd double %140, %143
  %145 = fmul double %83, %135
  %146 = fmul double %85, %138
  %147 = fadd double %145, %146
  %148 = fmul double %87, %142
  %149 = fadd double %147, %148
  %150 = fmul double %72, %135
  %151 = fmul double %74, %138
  %152 = fadd double %150, %151
  %153 = fmul double %76, %142
  %154 = fadd double %152, %153
  call void @llvm.memset.p0.i64(ptr align 8 %8, i8 0, i64 16, i1 false)
  call fastcc void @routine.11(ptr %8, ptr %48, ptr %51, i64 %53, i64 %55, double %81, double %92, double %103, double %154, double %149, double %144)
  %155 = add nuw nsw i64 %120, 1
  %156 = load i64, ptr %8, align 8
  %157 = icmp eq i64 %156, 0
  %158 = shl nuw i64 1, %120
  %159 = select i1 %157, i64 0, i64 %158
  %160 = or i64 %159, %119
  %161 = icmp eq i64 %155, 5
  br i1 %161, label %10, label %118
}
define internal fastcc void @routine.1(ptr noalias %0, ptr %1, i64 %2, i64 %3, ptr %4, i64 %5, i64 %6, double %7, double %8, double %9, double %10, double %11, double %12) unnamed_addr nounwind {
  %14 = alloca i8, align 1
  %15 = alloca i8, align 1
  %16 = getelementptr inbounds nuw i8, ptr %1, i64 64
  %17 = getelementptr inbounds nuw i8, ptr %1, i64 24
  %18 = getelementptr inbounds nuw i8, ptr %1, i64 56
  %19 = getelementptr i8, ptr %1, i64 8
  %20 = getelementptr i8, ptr %1, i64 32
  %21 = getelementptr inbounds nuw i8, ptr %1, i64 48
  %22 = getelementptr i8, ptr %1, i64 16
  %23 = getelementptr i8, ptr %1, i64 40
  br label %131
24:
  %25 = fadd double %153, %154
  %26 = fmul double %25, 5.000000e-01
  %27 = load i64, ptr %18, align 1
  br label %51
28:
  %29 = load i64, ptr %18, align 1
  %30 = icmp eq i64 %29, 0
  br i1 %30, label %42, label %31
31:
  %32 = fcmp ugt double %153, %148
  %33 = fcmp ugt double %148, %154
  %34 = select i1 %32, i1 true, i1 %33
  br i1 %34, label %35, label %45
35:
  %36 = fsub double %154, %153
  %37 = fsub double %148, %153
  %38 = fdiv double %37, %36
  %39 = tail call double @llvm.floor.f64(double %38)
  %40 = fmul double %36, %39
  %41 = fsub double %148, %40
  br label %45
42:
  %43 = load i64, ptr %21, align 1
  %44 = icmp eq i64 %43, 0
  br i1 %44, label %105, label %45
45:
  %46 = phi double [ %148, %42 ], [ %41, %35 ], [ %148, %31 ]
  %47 = fcmp ogt double %153, %46
  %48 = select i1 %47, double %153, double %46
  %49 = fcmp olt double %154, %48
  %50 = select i1 %49, double %154, double %48
  br label %51
51:
  %52 = phi i64 [ %27, %24 ], [ %29, %45 ]
  %53 = phi double [ %26, %24 ], [ %50, %45 ]
  %54 = load double, ptr %1, align 8
  %55 = load double, ptr %17, align 8
  %56 = icmp eq i64 %52, 0
  br i1 %56, label %68, label %57
57:
  %58 = fcmp ugt double %54, %146
  %59 = fcmp ugt double %146, %55
  %60 = select i1 %58, i1 true, i1 %59
  br i1 %60, label %61, label %71
61:
  %62 = fsub double %55, %54
  %63 = fsub double %146, %54
  %64 = fdiv double %63, %62
  %65 = tail call double @llvm.floor.f64(double %64)
  %66 = fmul double %62, %65
  %67 = fsub double %146, %66
  br label %71
68:
  %69 = load i64, ptr %21, align 1
  %70 = icmp eq i64 %69, 0
  br i1 %70, label %105, label %89
71:
  %72 = phi double [ %146, %57 ], [ %67, %61 ]
  %73 = fcmp ogt double %54, %72
  %74 = select i1 %73, double %54, double %72
  %75 = fcmp olt double %55, %74
  %76 = select i1 %75, double %55, double %74
  %77 = load double, ptr %22, align 8
  %78 = load double, ptr %23, align 8
  %79 = fcmp ugt double %77, %150
  %80 = fcmp ugt double %150, %78
  %81 = select i1 %79, i1 true, i1 %80
  br i1 %81, label %82, label %96
82:
  %83 = fsub double %78, %77
  %84 = fsub double %150, %77
  %85 = fdiv double %84, %83
  %86 = tail call double @llvm.floor.f64(double %85)
  %87 = fmul double %83, %86
  %88 = fsub double %150, %87
  br label %96
89:
  %90 = fcmp ogt double %54, %146
  %91 = select i1 %90, double %54, double %146
  %92 = fcmp olt double %55, %91
  %93 = select i1 %92, double %55, double %91
  %94 = load double, ptr %22, align 8
  %95 = load double, ptr %23, align 8
  br label %96
96:
  %97 = phi double [ %95, %89 ], [ %78, %82 ], [ %78, %71 ]
  %98 = phi double [ %94, %89 ], [ %77, %82 ], [ %77, %71 ]
  %99 = phi double [ %93, %89 ], [ %76, %82 ], [ %76, %71 ]
  %100 = phi double [ %150, %89 ], [ %88, %82 ], [ %150, %71 ]
  %101 = fcmp ogt double %98, %100
  %102 = select i1 %101, double %98, double %100
  %103 = fcmp olt double %97, %102
  %104 = select i1 %103, double %97, double %102
  br label %105
105:
  %106 = phi double [ %53, %96 ], [ %53, %68 ], [ %148, %42 ]
  %107 = phi double [ %99, %96 ], [ %146, %68 ], [ %146, %42 ]
  %108 = phi double [ %104, %96 ], [ %150, %68 ], [ %150, %42 ]
  %109 = fptrunc double %106 to float
  %110 = fpext float %109 to double
  %111 = fptrunc double %107 to float
  %112 = fpext float %111 to double
  %113 = fptrunc double %108 to float
  %114 = fpext float %113 to double
  store i8 0, ptr %14, align 1
  call fastcc void @routine.0(ptr %14, i64 %2, i64 %3, double %112, double %110, double %114)
  %115 = load i8, ptr %14, align 1
  %116 = icmp eq i8 %115, 0
  br i1 %116, label %126, label %117
117:
  call fastcc void @routine.6(ptr %15, ptr %1, ptr %4, i64 %5, i64 %6, double %7, double %8, double %9, double %112, double %110, double %114)
  %118 = load i8, ptr %15, align 1
  %119 = icmp eq i8 %118, 0
  br i1 %119, label %120, label %126
120:
  %121 = phi double [ %112, %117 ], [ %10, %128 ]
  %122 = phi double [ %110, %117 ], [ %11, %128 ]
  %123 = phi double [ %114, %117 ], [ %12, %128 ]
  store double %121, ptr %0, align 8
  %124 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store double %122, ptr %124, align 8
  %125 = getelementptr inbounds nuw i8, ptr %0, i64 16
  store double %123, ptr %125, align 8
  ret void
126:
  %127 = icmp eq i64 %137, 26
  br i1 %127, label %128, label %135
128:
  %129 = fmul double %132, 1.400000e+00
  %130 = icmp samesign ugt i64 %133, 1
  br i1 %130, label %131, label %120
131:
  %132 = phi double [ 2.000000e-02, %13 ], [ %129, %128 ]
  %133 = phi i64 [ 36, %13 ], [ %134, %128 ]
  %134 = add nsw i64 %133, -1
  br label %135
135:
  %136 = phi i64 [ 0, %131 ], [ %137, %126 ]
  %137 = add nuw nsw i64 %136, 1
  %138 = mul nuw nsw i64 %136, 24
  %139 = getelementptr i8, ptr @.const.array.data.2.41, i64 %138
  %140 = load double, ptr %139, align 8
  %141 = getelementptr i8, ptr %139, i64 8
  %142 = load double, ptr %141, align 8
  %143 = getelementptr i8, ptr %139, i64 16
  %144 = load double, ptr %143, align 8
  %145 = fmul double %132, %140
  %146 = fadd double %10, %145
  %147 = fmul double %132, %142
  %148 = fadd double %11, %147
  %149 = fmul double %132, %144
  %150 = fadd double %12, %149
  %151 = load i64, ptr %16, align 1
  %152 = icmp eq i64 %151, 0
  %153 = load double, ptr %19, align 8
  %154 = load double, ptr %20, align 8
  br i1 %152, label %28, label %24
}
define internal fastcc void @routine.2(ptr noalias %0, i64 %1, i64 %2, double %3, double %4, double %5, double %6, double %7, double %8) unnamed_addr nounwind {
  %10 = alloca [2 x i64], align 8
  %11 = alloca { double, [3 x double] }, align 8
  %12 = fsub double %8, %5
  %13 = fsub double %7, %4
  %14 = fsub double %6, %3
  %15 = fmul double %14, %14
  %16 = fmul double %13, %13
  %17 = fadd double %15, %16
  %18 = fmul double %12, %12
  %19 = fadd double %17, %18
  %20 = tail call double @llvm.sqrt.f64(double %19)
  %21 = fadd double %20, 1.000000e-03
  %22 = icmp slt i64 %2, 1
  br i1 %22, label %138, label %145
23:
  %24 = getelementptr inbounds nuw i8, ptr %150, i64 56
  %25 = load i64, ptr %24, align 1
  %26 = inttoptr i64 %25 to ptr
  %27 = getelementptr inbounds nuw i8, ptr %26, i64 64
  %28 = load i64, ptr %27, align 1
  %29 = inttoptr i64 %28 to ptr
  %30 = getelementptr inbounds nuw i8, ptr %26, i64 72
  %31 = load i64, ptr %30, align 1
  %32 = inttoptr i64 %31 to ptr
  %33 = getelementptr inbounds nuw i8, ptr %26, i64 80
  %34 = load i64, ptr %33, align 1
  %35 = getelementptr inbounds nuw i8, ptr %26, i64 88
  %36 = load i64, ptr %35, align 1
  %37 = getelementptr inbounds nuw i8, ptr %150, i64 48
  %38 = load i64, ptr %37, align 1
  %39 = inttoptr i64 %38 to ptr
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 96
  %41 = load double, ptr %40, align 8
  %42 = getelementptr i8, ptr %39, i64 104
  %43 = load double, ptr %42, align 8
  %44 = getelementptr i8, ptr %39, i64 112
  %45 = load double, ptr %44, align 8
  %46 = fsub double %3, %41
  %47 = fsub double %4, %43
  %48 = fsub double %5, %45
  %49 = getelementptr inbounds nuw i8, ptr %39, i64 192
  %50 = load double, ptr %49, align 8
  %51 = fdiv double 1.000000e+00, %50
  %52 = fmul double %46, %51
  %53 = fmul double %47, %51
  %54 = fmul double %48, %51
  %55 = getelementptr inbounds nuw i8, ptr %39, i64 120
  %56 = load double, ptr %55, align 8
  %57 = getelementptr i8, ptr %39, i64 128
  %58 = load double, ptr %57, align 8
  %59 = getelementptr i8, ptr %39, i64 136
  %60 = load double, ptr %59, align 8
  %61 = fmul double %56, %52
  %62 = fmul double %53, %58
  %63 = fadd double %61, %62
  %64 = fmul double %54, %60
  %65 = fadd double %63, %64
  %66 = getelementptr inbounds nuw i8, ptr %39, i64 144
  %67 = load double, ptr %66, align 8
  %68 = getelementptr i8, ptr %39, i64 152
  %69 = load double, ptr %68, align 8
  %70 = getelementptr i8, ptr %39, i64 160
  %71 = load double, ptr %70, align 8
  %72 = fmul double %52, %67
  %73 = fmul double %53, %69
  %74 = fadd double %72, %73
  %75 = fmul double %54, %71
  %76 = fadd double %74, %75
  %77 = getelementptr inbounds nuw i8, ptr %39, i64 168
  %78 = load double, ptr %77, align 8
  %79 = getelementptr i8, ptr %39, i64 176
  %80 = load double, ptr %79, align 8
  %81 = getelementptr i8, ptr %39, i64 184
  %82 = load double, ptr %81, align 8
  %83 = fmul double %52, %78
  %84 = fmul double %53, %80
  %85 = fadd double %83, %84
  %86 = fmul double %54, %82
  %87 = fadd double %85, %86
  %88 = getelementptr inbounds nuw i8, ptr %26, i64 192
  %89 = load double, ptr %88, align 1
  %90 = fdiv double 1.000000e+00, %89
  %91 = getelementptr inbounds nuw i8, ptr %26, i64 96
  %92 = load double, ptr %91, align 8
  %93 = fsub double %6, %92
  %94 = fmul double %90, %93
  %95 = getelementptr inbounds nuw i8, ptr %26, i64 168
  %96 = load double, ptr %95, align 8
  %97 = fmul double %96, %94
  %98 = getelementptr i8, ptr %26, i64 104
  %99 = load double, ptr %98, align 8
  %100 = fsub double %7, %99
  %101 = fmul double %90, %100
  %102 = getelementptr i8, ptr %26, i64 176
  %103 = load double, ptr %102, align 8
  %104 = fmul double %103, %101
  %105 = fadd double %97, %104
  %106 = getelementptr i8, ptr %26, i64 112
  %107 = load double, ptr %106, align 8
  %108 = fsub double %8, %107
  %109 = fmul double %90, %108
  %110 = getelementptr i8, ptr %26, i64 184
  %111 = load double, ptr %110, align 8
  %112 = fmul double %111, %109
  %113 = fadd double %105, %112
  %114 = getelementptr inbounds nuw i8, ptr %26, i64 144
  %115 = load double, ptr %114, align 8
  %116 = fmul double %94, %115
  %117 = getelementptr i8, ptr %26, i64 152
  %118 = load double, ptr %117, align 8
  %119 = fmul double %101, %118
  %120 = fadd double %116, %119
  %121 = getelementptr i8, ptr %26, i64 160
  %122 = load double, ptr %121, align 8
  %123 = fmul double %109, %122
  %124 = fadd double %120, %123
  %125 = getelementptr inbounds nuw i8, ptr %26, i64 120
  %126 = load double, ptr %125, align 8
  %127 = fmul double %94, %126
  %128 = getelementptr i8, ptr %26, i64 128
  %129 = load double, ptr %128, align 8
  %130 = fmul double %101, %129
  %131 = fadd double %127, %130
  %132 = getelementptr i8, ptr %26, i64 136
  %133 = load double, ptr %132, align 8
  %134 = fmul double %109, %133
  %135 = fadd double %131, %134
  call void @llvm.memset.p0.i64(ptr align 8 %10, i8 0, i64 16, i1 false)
  call fastcc void @routine.11(ptr %10, ptr %29, ptr %32, i64 %34, i64 %36, double %65, double %76, double %87, double %135, double %124, double %113)
  %136 = load i64, ptr %10, align 8
  %137 = icmp eq i64 %136, 0
  br i1 %137, label %140, label %138
138:
  %139 = phi i64 [ -1, %9 ], [ %146, %140 ], [ %146, %23 ], [ -1, %143 ]
  store i64 %139, ptr %0, align 8
  ret void
140:
  call void @llvm.memset.p0.i64(ptr align 8 %11, i8 0, i64 32, i1 false)
  call fastcc void @routine.4(ptr %11, i64 %25, double %6, double %7, double %8, double 0.000000e+00)
  %141 = load double, ptr %11, align 8
  %142 = fcmp olt double %141, 0.000000e+00
  br i1 %142, label %138, label %143
143:
  %144 = icmp eq i64 %2, %147
  br i1 %144, label %138, label %145
145:
  %146 = phi i64 [ %147, %143 ], [ 0, %9 ]
  %147 = add nuw nsw i64 %146, 1
  %148 = shl i64 %146, 6
  %149 = add i64 %148, %1
  %150 = inttoptr i64 %149 to ptr
  %151 = load double, ptr %150, align 8
  %152 = getelementptr i8, ptr %150, i64 8
  %153 = load double, ptr %152, align 8
  %154 = getelementptr i8, ptr %150, i64 16
  %155 = load double, ptr %154, align 8
  %156 = fsub double %151, %6
  %157 = fsub double %153, %7
  %158 = fsub double %155, %8
  %159 = getelementptr inbounds nuw i8, ptr %150, i64 24
  %160 = load double, ptr %159, align 8
  %161 = getelementptr i8, ptr %150, i64 32
  %162 = load double, ptr %161, align 8
  %163 = getelementptr i8, ptr %150, i64 40
  %164 = load double, ptr %163, align 8
  %165 = fsub double %6, %160
  %166 = fsub double %7, %162
  %167 = fsub double %8, %164
  %168 = fcmp ogt double %157, %156
  %169 = select i1 %168, double %157, double %156
  %170 = fcmp ogt double %158, %169
  %171 = select i1 %170, double %158, double %169
  %172 = fcmp ogt double %166, %165
  %173 = select i1 %172, double %166, double %165
  %174 = fcmp ogt double %167, %173
  %175 = select i1 %174, double %167, double %173
  %176 = fcmp ogt double %175, %171
  %177 = select i1 %176, double %175, double %171
  %178 = fcmp ugt double %177, %21
  br i1 %178, label %143, label %23
}
declare double @llvm.rint.f64(double)
define internal fastcc void @routine.3(ptr noalias %0, ptr %1, i64 %2, i64 %3, ptr %4, i64 %5, i64 %6, double %7, double %8, double %9, double %10, double %11, double %12) unnamed_addr nounwind {
  %14 = alloca i8, align 1
  %15 = alloca i64, align 8
  %16 = alloca i8, align 1
  %17 = fsub double %10, %7
  %18 = fsub double %11, %8
  %19 = fsub double %12, %9
  %20 = getelementptr inbounds nuw i8, ptr %1, i64 56
  %21 = load i64, ptr %20, align 1
  %22 = icmp eq i64 %21, 0
  br i1 %22, label %50, label %23
23:
  %24 = getelementptr inbounds nuw i8, ptr %1, i64 24
  %25 = load double, ptr %24, align 8
  %26 = load double, ptr %1, align 8
  %27 = fsub double %25, %26
  %28 = fdiv double %17, %27
  %29 = tail call double @llvm.rint.f64(double %28)
  %30 = fmul double %27, %29
  %31 = fsub double %17, %30
  %32 = getelementptr i8, ptr %1, i64 32
  %33 = load double, ptr %32, align 8
  %34 = getelementptr i8, ptr %1, i64 8
  %35 = load double, ptr %34, align 8
  %36 = fsub double %33, %35
  %37 = fdiv double %18, %36
  %38 = tail call double @llvm.rint.f64(double %37)
  %39 = fmul double %36, %38
  %40 = fsub double %18, %39
  %41 = getelementptr i8, ptr %1, i64 40
  %42 = load double, ptr %41, align 8
  %43 = getelementptr i8, ptr %1, i64 16
  %44 = load double, ptr %43, align 8
  %45 = fsub double %42, %44
  %46 = fdiv double %19, %45
  %47 = tail call double @llvm.rint.f64(double %46)
  %48 = fmul double %45, %47
  %49 = fsub double %19, %48
  br label %50
50:
  %51 = phi double [ %49, %23 ], [ %19, %13 ]
  %52 = phi double [ %40, %23 ], [ %18, %13 ]
  %53 = phi double [ %31, %23 ], [ %17, %13 ]
  %54 = fsub double %17, %53
  %55 = fsub double %18, %52
  %56 = fsub double %19, %51
  %57 = fmul double %54, %54
  %58 = fmul double %55, %55
  %59 = fadd double %58, %57
  %60 = fmul double %56, %56
  %61 = fadd double %60, %59
  %62 = tail call double @llvm.sqrt.f64(double %61)
  %63 = fcmp ogt double %62, 1.000000e-03
  br i1 %63, label %64, label %67
64:
  store i8 0, ptr %14, align 1
  call fastcc void @routine.0(ptr %14, i64 %2, i64 %3, double %10, double %11, double %12)
  %65 = load i8, ptr %14, align 1
  %66 = icmp eq i8 %65, 0
  br i1 %66, label %74, label %70
67:
  store i64 0, ptr %15, align 8
  call fastcc void @routine.2(ptr %15, i64 %2, i64 %3, double %7, double %8, double %9, double %10, double %11, double %12)
  %68 = load i64, ptr %15, align 8
  %69 = icmp slt i64 %68, 0
  br i1 %69, label %70, label %74
70:
  call fastcc void @routine.6(ptr %16, ptr %1, ptr %4, i64 %5, i64 %6, double %7, double %8, double %9, double %10, double %11, double %12)
  %71 = load i8, ptr %16, align 1
  %72 = icmp eq i8 %71, 0
  %73 = zext i1 %72 to i8
  br label %74
74:
  %75 = phi i8 [ %73, %70 ], [ 0, %64 ], [ 0, %67 ]
  store i8 %75, ptr %0, align 1
  ret void
}
declare double @llvm.floor.f64(double)
define internal fastcc void @routine.4(ptr noalias %0, i64 %1, double %2, double %3, double %4, double %5) unnamed_addr nounwind {
  %7 = alloca { [3 x double], i64 }, align 8
  %8 = getelementptr inbounds nuw i8, ptr %7, i64 8
  %9 = getelementptr inbounds nuw i8, ptr %7, i64 16
  %10 = getelementptr inbounds nuw i8, ptr %7, i64 24
  %11 = inttoptr i64 %1 to ptr
  %12 = fcmp olt double %5, 0.000000e+00
  %13 = select i1 %12, double 0.000000e+00, double %5
  %14 = fadd double %13, 1.000000e-03
  %15 = load double, ptr %11, align 8
  %16 = getelementptr i8, ptr %11, i64 8
  %17 = load double, ptr %16, align 8
  %18 = getelementptr i8, ptr %11, i64 16
  %19 = load double, ptr %18, align 8
  %20 = fsub double %15, %2
  %21 = fsub double %17, %3
  %22 = fsub double %19, %4
  %23 = getelementptr inbounds nuw i8, ptr %11, i64 24
  %24 = load double, ptr %23, align 8
  %25 = getelementptr i8, ptr %11, i64 32
  %26 = load double, ptr %25, align 8
  %27 = getelementptr i8, ptr %11, i64 40
  %28 = load double, ptr %27, align 8
  %29 = fsub double %2, %24
  %30 = fsub double %3, %26
  %31 = fsub double %4, %28
  %32 = fcmp ogt double %21, %20
  %33 = select i1 %32, double %21, double %20
  %34 = fcmp ogt double %22, %33
  %35 = select i1 %34, double %22, double %33
  %36 = fcmp ogt double %30, %29
  %37 = select i1 %36, double %30, double %29
  %38 = fcmp ogt double %31, %37
  %39 = select i1 %38, double %31, double %37
  %40 = fcmp ogt double %39, %35
  %41 = select i1 %40, double %39, double %35
  %42 = fcmp ugt double %41, %14
  br i1 %42, label %162, label %43
43:
  %44 = getelementptr inbounds nuw i8, ptr %11, i64 80
  %45 = load i64, ptr %44, align 1
  %46 = icmp eq i64 %45, 0
  br i1 %46, label %145, label %47
47:
  %48 = fadd double %5, 1.000000e-03
  %49 = fcmp olt double %48, 0.000000e+00
  %50 = select i1 %49, double 0.000000e+00, double %48
  %51 = getelementptr inbounds nuw i8, ptr %11, i64 192
  %52 = load double, ptr %51, align 1
  %53 = fdiv double %50, %52
  %54 = getelementptr inbounds nuw i8, ptr %11, i64 64
  %55 = load i64, ptr %54, align 1
  %56 = inttoptr i64 %55 to ptr
  %57 = getelementptr inbounds nuw i8, ptr %11, i64 72
  %58 = load i64, ptr %57, align 1
  %59 = inttoptr i64 %58 to ptr
  %60 = getelementptr inbounds nuw i8, ptr %11, i64 88
  %61 = load i64, ptr %60, align 1
  %62 = getelementptr inbounds nuw i8, ptr %11, i64 120
  %63 = getelementptr i8, ptr %11, i64 128
  %64 = getelementptr i8, ptr %11, i64 136
  %65 = getelementptr inbounds nuw i8, ptr %11, i64 144
  %66 = getelementptr i8, ptr %11, i64 152
  %67 = getelementptr i8, ptr %11, i64 160
  %68 = getelementptr inbounds nuw i8, ptr %11, i64 168
  %69 = getelementptr i8, ptr %11, i64 176
  %70 = getelementptr i8, ptr %11, i64 184
  %71 = fdiv double 1.000000e+00, %52
  %72 = getelementptr inbounds nuw i8, ptr %11, i64 96
  %73 = load double, ptr %72, align 8
  %74 = fsub double %2, %73
  %75 = fmul double %71, %74
  %76 = load double, ptr %68, align 8
  %77 = fmul double %76, %75
  %78 = getelementptr i8, ptr %11, i64 104
  %79 = load double, ptr %78, align 8
  %80 = fsub double %3, %79
  %81 = fmul double %71, %80
  %82 = load double, ptr %69, align 8
  %83 = fmul double %82, %81
  %84 = fadd double %77, %83
  %85 = getelementptr i8, ptr %11, i64 112
  %86 = load double, ptr %85, align 8
  %87 = fsub double %4, %86
  %88 = fmul double %71, %87
  %89 = load double, ptr %70, align 8
  %90 = fmul double %89, %88
  %91 = fadd double %84, %90
  %92 = load double, ptr %65, align 8
  %93 = fmul double %75, %92
  %94 = load double, ptr %66, align 8
  %95 = fmul double %81, %94
  %96 = fadd double %93, %95
  %97 = load double, ptr %67, align 8
  %98 = fmul double %88, %97
  %99 = fadd double %96, %98
  %100 = load double, ptr %62, align 8
  %101 = fmul double %75, %100
  %102 = load double, ptr %63, align 8
  %103 = fmul double %81, %102
  %104 = fadd double %101, %103
  %105 = load double, ptr %64, align 8
  %106 = fmul double %88, %105
  %107 = fadd double %104, %106
  call void @llvm.memset.p0.i64(ptr align 8 %7, i8 0, i64 32, i1 false)
  call fastcc void @routine.5(ptr %7, ptr %56, ptr %59, i64 %45, i64 %61, double %107, double %99, double %91, double %53)
  %108 = load i64, ptr %10, align 8
  %109 = icmp eq i64 %108, 0
  br i1 %109, label %145, label %110
110:
  %111 = load double, ptr %9, align 8
  %112 = load double, ptr %8, align 8
  %113 = load double, ptr %7, align 8
  %114 = fmul double %113, %113
  %115 = fmul double %112, %112
  %116 = fadd double %115, %114
  %117 = fmul double %111, %111
  %118 = fadd double %117, %116
  %119 = tail call double @llvm.sqrt.f64(double %118)
  %120 = fmul double %52, %119
  %121 = fadd double %120, -1.000000e-03
  %122 = fcmp ogt double %118, 0.000000e+00
  %123 = fdiv double 1.000000e+00, %119
  %124 = fmul double %113, %123
  %125 = fmul double %112, %123
  %126 = fmul double %111, %123
  %127 = select i1 %122, double %124, double 0.000000e+00
  %128 = select i1 %122, double %125, double 1.000000e+00
  %129 = select i1 %122, double %126, double 0.000000e+00
  %130 = fmul double %105, %127
  %131 = fmul double %97, %128
  %132 = fadd double %130, %131
  %133 = fmul double %89, %129
  %134 = fadd double %133, %132
  %135 = fmul double %102, %127
  %136 = fmul double %94, %128
  %137 = fadd double %135, %136
  %138 = fmul double %82, %129
  %139 = fadd double %138, %137
  %140 = fmul double %100, %127
  %141 = fmul double %92, %128
  %142 = fadd double %140, %141
  %143 = fmul double %76, %129
  %144 = fadd double %143, %142
  br label %145
145:
  %146 = phi double [ %134, %110 ], [ 0.000000e+00, %47 ], [ 0.000000e+00, %43 ]
  %147 = phi double [ %139, %110 ], [ 0.000000e+00, %47 ], [ 0.000000e+00, %43 ]
  %148 = phi double [ %144, %110 ], [ 0.000000e+00, %47 ], [ 0.000000e+00, %43 ]
  %149 = phi double [ %121, %110 ], [ %5, %47 ], [ %5, %43 ]
  %150 = getelementptr inbounds nuw i8, ptr %11, i64 56
  %151 = load i64, ptr %150, align 1
  %152 = icmp slt i64 %151, 1
  br i1 %152, label %162, label %153
153:
  %154 = getelementptr inbounds nuw i8, ptr %11, i64 48
  %155 = load i64, ptr %154, align 1
  br label %170
156:
  %157 = phi double [ %174, %170 ], [ %237, %233 ], [ 0.000000e+00, %231 ]
  %158 = phi double [ %173, %170 ], [ %236, %233 ], [ 0.000000e+00, %231 ]
  %159 = phi double [ %172, %170 ], [ %235, %233 ], [ 1.000000e+00, %231 ]
  %160 = phi double [ %171, %170 ], [ %229, %233 ], [ %229, %231 ]
  %161 = icmp eq i64 %176, %151
  br i1 %161, label %162, label %170
162:
  %163 = phi double [ 0.000000e+00, %6 ], [ %146, %145 ], [ %157, %156 ]
  %164 = phi double [ 0.000000e+00, %6 ], [ %147, %145 ], [ %158, %156 ]
  %165 = phi double [ 0.000000e+00, %6 ], [ %148, %145 ], [ %159, %156 ]
  %166 = phi double [ %5, %6 ], [ %149, %145 ], [ %160, %156 ]
  store double %166, ptr %0, align 8
  %167 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store double %165, ptr %167, align 8
  %168 = getelementptr inbounds nuw i8, ptr %0, i64 16
  store double %164, ptr %168, align 8
  %169 = getelementptr inbounds nuw i8, ptr %0, i64 24
  store double %163, ptr %169, align 8
  ret void
170:
  %171 = phi double [ %149, %153 ], [ %160, %156 ]
  %172 = phi double [ %148, %153 ], [ %159, %156 ]
  %173 = phi double [ %147, %153 ], [ %158, %156 ]
  %174 = phi double [ %146, %153 ], [ %157, %156 ]
  %175 = phi i64 [ 0, %153 ], [ %176, %156 ]
  %176 = add nuw nsw i64 %175, 1
  %177 = shl i64 %175, 6
  %178 = add i64 %177, %155
  %179 = inttoptr i64 %178 to ptr
  %180 = load double, ptr %179, align 8
  %181 = getelementptr i8, ptr %179, i64 8
  %182 = load double, ptr %181, align 8
  %183 = getelementptr i8, ptr %179, i64 16
  %184 = load double, ptr %183, align 8
  %185 = fsub double %2, %180
  %186 = fsub double %3, %182
  %187 = fsub double %4, %184
  %188 = getelementptr inbounds nuw i8, ptr %179, i64 24
  %189 = load double, ptr %188, align 8
  %190 = getelementptr i8, ptr %179, i64 32
  %191 = load double, ptr %190, align 8
  %192 = getelementptr i8, ptr %179, i64 40
  %193 = load double, ptr %192, align 8
  %194 = fmul double %185, %189
  %195 = fmul double %186, %191
  %196 = fadd double %194, %195
  %197 = fmul double %187, %193
  %198 = fadd double %196, %197
  %199 = fmul double %189, %189
  %200 = fmul double %191, %191
  %201 = fadd double %199, %200
  %202 = fmul double %193, %193
  %203 = fadd double %201, %202
  %204 = fadd double %203, 1.000000e-300
  %205 = fdiv double %198, %204
  %206 = fcmp olt double %205, 0.000000e+00
  %207 = select i1 %206, double 0.000000e+00, double %205
  %208 = fcmp ogt double %207, 1.000000e+00
  %209 = select i1 %208, double 1.000000e+00, double %207
  %210 = fmul double %189, %209
  %211 = fsub double %185, %210
  %212 = fmul double %191, %209
  %213 = fsub double %186, %212
  %214 = fmul double %193, %209
  %215 = fsub double %187, %214
  %216 = getelementptr inbounds nuw i8, ptr %179, i64 48
  %217 = load double, ptr %216, align 8
  %218 = getelementptr inbounds nuw i8, ptr %179, i64 56
  %219 = load double, ptr %218, align 8
  %220 = fsub double %219, %217
  %221 = fmul double %220, %209
  %222 = fadd double %217, %221
  %223 = fmul double %211, %211
  %224 = fmul double %213, %213
  %225 = fadd double %223, %224
  %226 = fmul double %215, %215
  %227 = fadd double %226, %225
  %228 = tail call double @llvm.sqrt.f64(double %227)
  %229 = fsub double %228, %222
  %230 = fcmp olt double %229, %171
  br i1 %230, label %231, label %156
231:
  %232 = fcmp ogt double %227, 0.000000e+00
  br i1 %232, label %233, label %156
233:
  %234 = fdiv double 1.000000e+00, %228
  %235 = fmul double %211, %234
  %236 = fmul double %213, %234
  %237 = fmul double %215, %234
  br label %156
}
define internal fastcc void @routine.5(ptr noalias %0, ptr %1, ptr %2, i64 %3, i64 %4, double %5, double %6, double %7, double %8) unnamed_addr nounwind {
  %10 = alloca [64 x i64], align 8
  %11 = fmul double %8, %8
  store i64 1, ptr %10, align 8
  %12 = getelementptr inbounds nuw i8, ptr %10, i64 8
  store i64 0, ptr %12, align 8
  %13 = tail call i64 @llvm.smax.i64(i64 %4, i64 0)
  %14 = icmp slt i64 %4, 1
  br label %15
15:
  %16 = phi i64 [ 0, %9 ], [ %177, %176 ]
  %17 = phi double [ %11, %9 ], [ %178, %176 ]
  %18 = phi double [ 0.000000e+00, %9 ], [ %179, %176 ]
  %19 = phi double [ 0.000000e+00, %9 ], [ %180, %176 ]
  %20 = phi double [ 0.000000e+00, %9 ], [ %181, %176 ]
  %21 = phi i64 [ 1, %9 ], [ %24, %176 ]
  br label %22
22:
  %23 = phi i64 [ %192, %191 ], [ %21, %15 ]
  %24 = add nsw i64 %23, -1
  %25 = getelementptr i64, ptr %10, i64 %24
  %26 = load i64, ptr %25, align 8
  %27 = mul i64 %26, 24
  %28 = getelementptr i8, ptr %2, i64 %27
  %29 = getelementptr i8, ptr %28, i64 12
  %30 = load float, ptr %29, align 4
  %31 = fpext float %30 to double
  %32 = fsub double %5, %31
  %33 = load float, ptr %28, align 4
  %34 = fpext float %33 to double
  %35 = fsub double %34, %5
  %36 = fcmp ogt double %32, %35
  %37 = select i1 %36, double %32, double %35
  %38 = fcmp olt double %37, 0.000000e+00
  %39 = select i1 %38, double 0.000000e+00, double %37
  %40 = fmul double %39, %39
  %41 = getelementptr i8, ptr %28, i64 16
  %42 = load float, ptr %41, align 4
  %43 = fpext float %42 to double
  %44 = fsub double %6, %43
  %45 = getelementptr i8, ptr %28, i64 4
  %46 = load float, ptr %45, align 4
  %47 = fpext float %46 to double
  %48 = fsub double %47, %6
  %49 = fcmp ogt double %44, %48
  %50 = select i1 %49, double %44, double %48
  %51 = fcmp olt double %50, 0.000000e+00
  %52 = select i1 %51, double 0.000000e+00, double %50
  %53 = fmul double %52, %52
  %54 = fadd double %40, %53
  %55 = getelementptr i8, ptr %28, i64 20
  %56 = load float, ptr %55, align 4
  %57 = fpext float %56 to double
  %58 = fsub double %7, %57
  %59 = getelementptr i8, ptr %28, i64 8
  %60 = load float, ptr %59, align 4
  %61 = fpext float %60 to double
  %62 = fsub double %61, %7
  %63 = fcmp ogt double %58, %62
  %64 = select i1 %63, double %58, double %62
  %65 = fcmp olt double %64, 0.000000e+00
  %66 = select i1 %65, double 0.000000e+00, double %64
  %67 = fmul double %66, %66
  %68 = fadd double %54, %67
  %69 = fcmp ult double %68, %17
  br i1 %69, label %70, label %191
70:
  %71 = icmp slt i64 %26, %3
  br i1 %71, label %72, label %164
72:
  %73 = shl nsw i64 %26, 1
  %74 = or disjoint i64 %73, 1
  %75 = mul i64 %74, 24
  %76 = getelementptr i8, ptr %2, i64 %75
  %77 = load float, ptr %76, align 4
  %78 = fpext float %77 to double
  %79 = getelementptr i8, ptr %76, i64 4
  %80 = load float, ptr %79, align 4
  %81 = fpext float %80 to double
  %82 = getelementptr i8, ptr %76, i64 8
  %83 = load float, ptr %82, align 4
  %84 = fpext float %83 to double
  %85 = fsub double %78, %5
  %86 = fsub double %81, %6
  %87 = fsub double %84, %7
  %88 = getelementptr i8, ptr %76, i64 12
  %89 = load float, ptr %88, align 4
  %90 = fpext float %89 to double
  %91 = getelementptr i8, ptr %76, i64 16
  %92 = load float, ptr %91, align 4
  %93 = fpext float %92 to double
  %94 = getelementptr i8, ptr %76, i64 20
  %95 = load float, ptr %94, align 4
  %96 = fpext float %95 to double
  %97 = fsub double %5, %90
  %98 = fsub double %6, %93
  %99 = fsub double %7, %96
  %100 = fcmp ogt double %97, %85
  %101 = select i1 %100, double %97, double %85
  %102 = fcmp olt double %101, 0.000000e+00
  %103 = select i1 %102, double 0.000000e+00, double %101
  %104 = fcmp ogt double %98, %86
  %105 = select i1 %104, double %98, double %86
  %106 = fcmp olt double %105, 0.000000e+00
  %107 = select i1 %106, double 0.000000e+00, double %105
  %108 = fcmp ogt double %99, %87
  %109 = select i1 %108, double %99, double %87
  %110 = fcmp olt double %109, 0.000000e+00
  %111 = select i1 %110, double 0.000000e+00, double %109
  %112 = fmul double %103, %103
  %113 = fmul double %107, %107
  %114 = fadd double %112, %113
  %115 = fmul double %111, %111
  %116 = fadd double %114, %115
  %117 = mul i64 %26, 48
  %118 = getelementptr i8, ptr %2, i64 %117
  %119 = getelementptr i8, ptr %118, i64 12
  %120 = load float, ptr %119, align 4
  %121 = fpext float %120 to double
  %122 = fsub double %5, %121
  %123 = load float, ptr %118, align 4
  %124 = fpext float %123 to double
  %125 = fsub double %124, %5
  %126 = fcmp ogt double %122, %125
  %127 = select i1 %126, double %122, double %125
  %128 = fcmp olt double %127, 0.000000e+00
  %129 = select i1 %128, double 0.000000e+00, double %127
  %130 = fmul double %129, %129
  %131 = getelementptr i8, ptr %118, i64 16
  %132 = load float, ptr %131, align 4
  %133 = fpext float %132 to double
  %134 = fsub double %6, %133
  %135 = getelementptr i8, ptr %118, i64 4
  %136 = load float, ptr %135, align 4
  %137 = fpext float %136 to double
  %138 = fsub double %137, %6
  %139 = fcmp ogt double %134, %138
  %140 = select i1 %139, double %134, double %138
  %141 = fcmp olt double %140, 0.000000e+00
  %142 = select i1 %141, double 0.000000e+00, double %140
  %143 = fmul double %142, %142
  %144 = fadd double %130, %143
  %145 = getelementptr i8, ptr %118, i64 20
  %146 = load float, ptr %145, align 4
  %147 = fpext float %146 to double
  %148 = fsub double %7, %147
  %149 = getelementptr i8, ptr %118, i64 8
  %150 = load float, ptr %149, align 4
  %151 = fpext float %150 to double
  %152 = fsub double %151, %7
  %153 = fcmp ogt double %148, %152
  %154 = select i1 %153, double %148, double %152
  %155 = fcmp olt double %154, 0.000000e+00
  %156 = select i1 %155, double 0.000000e+00, double %154
  %157 = fmul double %156, %156
  %158 = fadd double %144, %157
  %159 = fcmp olt double %116, %158
  %160 = select i1 %159, i64 %73, i64 %74
  %161 = select i1 %159, i64 %74, i64 %73
  store i64 %160, ptr %25, align 8
  %162 = getelementptr i64, ptr %10, i64 %23
  store i64 %161, ptr %162, align 8
  %163 = add nsw i64 %23, 1
  br label %191
164:
  br i1 %14, label %176, label %165
165:
  %166 = sub nsw i64 %26, %3
  %167 = mul nsw i64 %166, %4
  br label %194
168:
  br label %169
169:
  %170 = phi i64 [ %26, %168 ], [ %199, %422 ]
  %171 = phi double [ %430, %168 ], [ %198, %422 ]
  %172 = phi double [ %423, %168 ], [ %197, %422 ]
  %173 = phi double [ %424, %168 ], [ %196, %422 ]
  %174 = phi double [ %425, %168 ], [ %195, %422 ]
  %175 = icmp sgt i64 %200, 1
  br i1 %175, label %194, label %176
176:
  %177 = phi i64 [ %16, %164 ], [ %170, %169 ]
  %178 = phi double [ %17, %164 ], [ %171, %169 ]
  %179 = phi double [ %18, %164 ], [ %172, %169 ]
  %180 = phi double [ %19, %164 ], [ %173, %169 ]
  %181 = phi double [ %20, %164 ], [ %174, %169 ]
  %182 = icmp eq i64 %24, 0
  br i1 %182, label %183, label %15
183:
  %184 = phi i64 [ %16, %191 ], [ %177, %176 ]
  %185 = phi double [ %18, %191 ], [ %179, %176 ]
  %186 = phi double [ %19, %191 ], [ %180, %176 ]
  %187 = phi double [ %20, %191 ], [ %181, %176 ]
  store double %187, ptr %0, align 8
  %188 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store double %186, ptr %188, align 8
  %189 = getelementptr inbounds nuw i8, ptr %0, i64 16
  store double %185, ptr %189, align 8
  %190 = getelementptr inbounds nuw i8, ptr %0, i64 24
  store i64 %184, ptr %190, align 8
  ret void
191:
  %192 = phi i64 [ %163, %72 ], [ %24, %22 ]
  %193 = icmp eq i64 %192, 0
  br i1 %193, label %183, label %22
194:
  %195 = phi double [ %174, %169 ], [ %20, %165 ]
  %196 = phi double [ %173, %169 ], [ %19, %165 ]
  %197 = phi double [ %172, %169 ], [ %18, %165 ]
  %198 = phi double [ %171, %169 ], [ %17, %165 ]
  %199 = phi i64 [ %170, %169 ], [ %16, %165 ]
  %200 = phi i64 [ %202, %169 ], [ %13, %165 ]
  %201 = phi i64 [ %203, %169 ], [ %167, %165 ]
  %202 = add nsw i64 %200, -1
  %203 = add i64 %201, 1
  %204 = mul i64 %201, 36
  %205 = getelementptr i8, ptr %1, i64 %204
  %206 = load float, ptr %205, align 4
  %207 = fpext float %206 to double
  %208 = getelementptr i8, ptr %205, i64 4
  %209 = load float, ptr %208, align 4
  %210 = fpext float %209 to double
  %211 = getelementptr i8, ptr %205, i64 8
  %212 = load float, ptr %211, align 4
  %213 = fpext float %212 to double
  %214 = fsub double %5, %207
  %215 = fsub double %6, %210
  %216 = fsub double %7, %213
  %217 = getelementptr i8, ptr %205, i64 12
  %218 = load float, ptr %217, align 4
  %219 = fpext float %218 to double
  %220 = getelementptr i8, ptr %205, i64 16
  %221 = load float, ptr %220, align 4
  %222 = fpext float %221 to double
  %223 = getelementptr i8, ptr %205, i64 20
  %224 = load float, ptr %223, align 4
  %225 = fpext float %224 to double
  %226 = fsub double %5, %219
  %227 = fsub double %6, %222
  %228 = fsub double %7, %225
  %229 = getelementptr i8, ptr %205, i64 24
  %230 = load float, ptr %229, align 4
  %231 = fpext float %230 to double
  %232 = getelementptr i8, ptr %205, i64 28
  %233 = load float, ptr %232, align 4
  %234 = fpext float %233 to double
  %235 = getelementptr i8, ptr %205, i64 32
  %236 = load float, ptr %235, align 4
  %237 = fpext float %236 to double
  %238 = fsub double %5, %231
  %239 = fsub double %6, %234
  %240 = fsub double %7, %237
  %241 = fsub double %214, %226
  %242 = fsub double %215, %227
  %243 = fsub double %216, %228
  %244 = fsub double %214, %238
  %245 = fsub double %215, %239
  %246 = fsub double %216, %240
  %247 = fmul double %242, %246
  %248 = fmul double %243, %245
  %249 = fsub double %247, %248
  %250 = fmul double %243, %244
  %251 = fmul double %241, %246
  %252 = fsub double %250, %251
  %253 = fmul double %241, %245
  %254 = fmul double %242, %244
  %255 = fsub double %253, %254
  %256 = fmul double %215, %228
  %257 = fmul double %216, %227
  %258 = fsub double %256, %257
  %259 = fmul double %216, %226
  %260 = fmul double %214, %228
  %261 = fsub double %259, %260
  %262 = fmul double %214, %227
  %263 = fmul double %215, %226
  %264 = fsub double %262, %263
  %265 = fmul double %258, %249
  %266 = fmul double %261, %252
  %267 = fadd double %265, %266
  %268 = fmul double %264, %255
  %269 = fadd double %268, %267
  %270 = fmul double %227, %240
  %271 = fmul double %228, %239
  %272 = fsub double %270, %271
  %273 = fmul double %228, %238
  %274 = fmul double %226, %240
  %275 = fsub double %273, %274
  %276 = fmul double %226, %239
  %277 = fmul double %227, %238
  %278 = fsub double %276, %277
  %279 = fmul double %272, %249
  %280 = fmul double %275, %252
  %281 = fadd double %279, %280
  %282 = fmul double %278, %255
  %283 = fadd double %282, %281
  %284 = fmul double %216, %239
  %285 = fmul double %215, %240
  %286 = fsub double %284, %285
  %287 = fmul double %214, %240
  %288 = fmul double %216, %238
  %289 = fsub double %287, %288
  %290 = fmul double %215, %238
  %291 = fmul double %214, %239
  %292 = fsub double %290, %291
  %293 = fmul double %286, %249
  %294 = fmul double %289, %252
  %295 = fadd double %293, %294
  %296 = fmul double %292, %255
  %297 = fadd double %296, %295
  %298 = fcmp olt double %283, %269
  %299 = select i1 %298, double %283, double %269
  %300 = fcmp olt double %297, %299
  %301 = select i1 %300, double %297, double %299
  %302 = fcmp ogt double %301, 0.000000e+00
  br i1 %302, label %303, label %318
303:
  %304 = fmul double %214, %249
  %305 = fmul double %215, %252
  %306 = fadd double %304, %305
  %307 = fmul double %216, %255
  %308 = fadd double %307, %306
  %309 = fmul double %249, %249
  %310 = fmul double %252, %252
  %311 = fadd double %309, %310
  %312 = fmul double %255, %255
  %313 = fadd double %312, %311
  %314 = fdiv double %308, %313
  %315 = fmul double %249, %314
  %316 = fmul double %252, %314
  %317 = fmul double %255, %314
  br label %422
318:
  %319 = fmul double %214, %241
  %320 = fmul double %215, %242
  %321 = fadd double %319, %320
  %322 = fmul double %216, %243
  %323 = fadd double %321, %322
  %324 = fmul double %241, %241
  %325 = fmul double %242, %242
  %326 = fadd double %324, %325
  %327 = fmul double %243, %243
  %328 = fadd double %326, %327
  %329 = fadd double %328, 1.000000e-300
  %330 = fdiv double %323, %329
  %331 = fcmp olt double %330, 0.000000e+00
  %332 = select i1 %331, double 0.000000e+00, double %330
  %333 = fcmp ogt double %332, 1.000000e+00
  %334 = fneg double %332
  %335 = select i1 %333, double -1.000000e+00, double %334
  %336 = fmul double %241, %335
  %337 = fadd double %214, %336
  %338 = fmul double %242, %335
  %339 = fadd double %215, %338
  %340 = fmul double %243, %335
  %341 = fadd double %216, %340
  %342 = fsub double %226, %238
  %343 = fsub double %227, %239
  %344 = fsub double %228, %240
  %345 = fmul double %226, %342
  %346 = fmul double %227, %343
  %347 = fadd double %345, %346
  %348 = fmul double %228, %344
  %349 = fadd double %347, %348
  %350 = fmul double %342, %342
  %351 = fmul double %343, %343
  %352 = fadd double %350, %351
  %353 = fmul double %344, %344
  %354 = fadd double %352, %353
  %355 = fadd double %354, 1.000000e-300
  %356 = fdiv double %349, %355
  %357 = fcmp olt double %356, 0.000000e+00
  %358 = select i1 %357, double 0.000000e+00, double %356
  %359 = fcmp ogt double %358, 1.000000e+00
  %360 = fneg double %358
  %361 = select i1 %359, double -1.000000e+00, double %360
  %362 = fmul double %342, %361
  %363 = fadd double %226, %362
  %364 = fmul double %343, %361
  %365 = fadd double %227, %364
  %366 = fmul double %344, %361
  %367 = fadd double %228, %366
  %368 = fmul double %363, %363
  %369 = fmul double %365, %365
  %370 = fadd double %368, %369
  %371 = fmul double %367, %367
  %372 = fadd double %371, %370
  %373 = fmul double %337, %337
  %374 = fmul double %339, %339
  %375 = fadd double %373, %374
  %376 = fmul double %341, %341
  %377 = fadd double %376, %375
  %378 = fcmp olt double %372, %377
  %379 = select i1 %378, double %363, double %337
  %380 = select i1 %378, double %365, double %339
  %381 = select i1 %378, double %367, double %341
  %382 = fsub double %238, %214
  %383 = fsub double %239, %215
  %384 = fsub double %240, %216
  %385 = fmul double %238, %382
  %386 = fmul double %239, %383
  %387 = fadd double %385, %386
  %388 = fmul double %240, %384
  %389 = fadd double %387, %388
  %390 = fmul double %382, %382
  %391 = fmul double %383, %383
  %392 = fadd double %390, %391
  %393 = fmul double %384, %384
  %394 = fadd double %392, %393
  %395 = fadd double %394, 1.000000e-300
  %396 = fdiv double %389, %395
  %397 = fcmp olt double %396, 0.000000e+00
  %398 = select i1 %397, double 0.000000e+00, double %396
  %399 = fcmp ogt double %398, 1.000000e+00
  %400 = fneg double %398
  %401 = select i1 %399, double -1.000000e+00, double %400
  %402 = fmul double %382, %401
  %403 = fadd double %238, %402
  %404 = fmul double %383, %401
  %405 = fadd double %239, %404
  %406 = fmul double %384, %401
  %407 = fadd double %240, %406
  %408 = fmul double %403, %403
  %409 = fmul double %405, %405
  %410 = fadd double %408, %409
  %411 = fmul double %407, %407
  %412 = fadd double %411, %410
  %413 = fmul double %379, %379
  %414 = fmul double %380, %380
  %415 = fadd double %413, %414
  %416 = fmul double %381, %381
  %417 = fadd double %416, %415
  %418 = fcmp olt double %412, %417
  %419 = select i1 %418, double %403, double %379
  %420 = select i1 %418, double %405, double %380
  %421 = select i1 %418, double %407, double %381
  br label %422
422:
  %423 = phi double [ %317, %303 ], [ %421, %318 ]
  %424 = phi double [ %316, %303 ], [ %420, %318 ]
  %425 = phi double [ %315, %303 ], [ %419, %318 ]
  %426 = fmul double %425, %425
  %427 = fmul double %424, %424
  %428 = fadd double %427, %426
  %429 = fmul double %423, %423
  %430 = fadd double %429, %428
  %431 = fcmp olt double %430, %198
  br i1 %431, label %168, label %169
}
define internal fastcc void @routine.6(ptr noalias %0, ptr %1, ptr %2, i64 %3, i64 %4, double %5, double %6, double %7, double %8, double %9, double %10) unnamed_addr nounwind {
  %12 = alloca i8, align 1
  %13 = alloca i8, align 1
  %14 = alloca i8, align 1
  %15 = alloca { double, [3 x double] }, align 8
  %16 = fsub double %8, %5
  %17 = fsub double %9, %6
  %18 = fsub double %10, %7
  %19 = getelementptr inbounds nuw i8, ptr %1, i64 56
  %20 = load i64, ptr %19, align 1
  %21 = icmp eq i64 %20, 0
  br i1 %21, label %58, label %31
22:
  %23 = phi i8 [ %30, %27 ], [ 1, %58 ], [ 1, %24 ], [ 1, %78 ]
  store i8 %23, ptr %0, align 1
  ret void
24:
  store i8 0, ptr %14, align 1
  call fastcc void @routine.7(ptr %14, ptr %2, i64 %3, double %8, double %9, double %10)
  %25 = load i8, ptr %14, align 1
  %26 = icmp eq i8 %25, 0
  br i1 %26, label %27, label %22
27:
  call void @llvm.memset.p0.i64(ptr align 8 %15, i8 0, i64 32, i1 false)
  call fastcc void @routine.8(ptr %15, ptr %2, i64 %4, double %8, double %9, double %10)
  %28 = load double, ptr %15, align 8
  %29 = fcmp olt double %28, 0.000000e+00
  %30 = zext i1 %29 to i8
  br label %22
31:
  %32 = getelementptr inbounds nuw i8, ptr %1, i64 24
  %33 = load double, ptr %32, align 8
  %34 = load double, ptr %1, align 8
  %35 = fsub double %33, %34
  %36 = fdiv double %16, %35
  %37 = tail call double @llvm.rint.f64(double %36)
  %38 = fmul double %35, %37
  %39 = fsub double %16, %38
  %40 = getelementptr i8, ptr %1, i64 32
  %41 = load double, ptr %40, align 8
  %42 = getelementptr i8, ptr %1, i64 8
  %43 = load double, ptr %42, align 8
  %44 = fsub double %41, %43
  %45 = fdiv double %17, %44
  %46 = tail call double @llvm.rint.f64(double %45)
  %47 = fmul double %44, %46
  %48 = fsub double %17, %47
  %49 = getelementptr i8, ptr %1, i64 40
  %50 = load double, ptr %49, align 8
  %51 = getelementptr i8, ptr %1, i64 16
  %52 = load double, ptr %51, align 8
  %53 = fsub double %50, %52
  %54 = fdiv double %18, %53
  %55 = tail call double @llvm.rint.f64(double %54)
  %56 = fmul double %53, %55
  %57 = fsub double %18, %56
  br label %58
58:
  %59 = phi double [ %57, %31 ], [ %18, %11 ]
  %60 = phi double [ %48, %31 ], [ %17, %11 ]
  %61 = phi double [ %39, %31 ], [ %16, %11 ]
  %62 = fadd double %7, %59
  %63 = fadd double %6, %60
  %64 = fadd double %5, %61
  store i8 0, ptr %12, align 1
  call fastcc void @routine.9(ptr %12, ptr %2, i64 %3, double %5, double %6, double %7, double %64, double %63, double %62)
  %65 = load i8, ptr %12, align 1
  %66 = icmp eq i8 %65, 0
  br i1 %66, label %67, label %22
67:
  %68 = fsub double %18, %59
  %69 = fsub double %17, %60
  %70 = fsub double %16, %61
  %71 = fmul double %70, %70
  %72 = fmul double %69, %69
  %73 = fadd double %72, %71
  %74 = fmul double %68, %68
  %75 = fadd double %74, %73
  %76 = tail call double @llvm.sqrt.f64(double %75)
  %77 = fcmp ogt double %76, 1.000000e-03
  br i1 %77, label %78, label %27
78:
  %79 = fsub double %10, %59
  %80 = fsub double %9, %60
  %81 = fsub double %8, %61
  store i8 0, ptr %13, align 1
  call fastcc void @routine.9(ptr %13, ptr %2, i64 %3, double %81, double %80, double %79, double %8, double %9, double %10)
  %82 = load i8, ptr %13, align 1
  %83 = icmp eq i8 %82, 0
  br i1 %83, label %24, label %22
}
define internal fastcc void @routine.7(ptr noalias %0, ptr %1, i64 %2, double %3, double %4, double %5) unnamed_addr nounwind {
  %7 = alloca [2 x i64], align 8
  %8 = alloca double, align 8
  %9 = icmp slt i64 %2, 1
  br i1 %9, label %165, label %10
10:
  %11 = getelementptr inbounds nuw i8, ptr %7, i64 8
  br label %175
12:
  %13 = icmp eq i64 %177, %2
  br i1 %13, label %165, label %175
14:
  %15 = load double, ptr %180, align 8
  %16 = getelementptr i8, ptr %180, i64 8
  %17 = load double, ptr %16, align 8
  %18 = getelementptr i8, ptr %180, i64 16
  %19 = load double, ptr %18, align 8
  %20 = fsub double %3, %15
  %21 = fsub double %4, %17
  %22 = fsub double %5, %19
  %23 = getelementptr inbounds nuw i8, ptr %180, i64 24
  %24 = load double, ptr %23, align 8
  %25 = getelementptr i8, ptr %180, i64 32
  %26 = load double, ptr %25, align 8
  %27 = getelementptr i8, ptr %180, i64 40
  %28 = load double, ptr %27, align 8
  %29 = fsub double %24, %3
  %30 = fsub double %26, %4
  %31 = fsub double %28, %5
  %32 = getelementptr inbounds nuw i8, ptr %180, i64 200
  %33 = load i64, ptr %32, align 8
  %34 = icmp eq i64 %33, 0
  %35 = fcmp ule double %21, 0.000000e+00
  %36 = select i1 %34, i1 %35, i1 false
  %37 = getelementptr inbounds nuw i8, ptr %180, i64 208
  %38 = load i64, ptr %37, align 8
  %39 = icmp ne i64 %38, 0
  %40 = select i1 %39, i1 true, i1 %36
  br i1 %40, label %167, label %41
41:
  %42 = fcmp olt double %22, %20
  %43 = select i1 %42, double %22, double %20
  %44 = fcmp ogt double %43, 0.000000e+00
  br i1 %44, label %45, label %167
45:
  %46 = fcmp olt double %30, %29
  %47 = select i1 %46, double %30, double %29
  %48 = fcmp olt double %31, %47
  %49 = select i1 %48, double %31, double %47
  %50 = fcmp ogt double %49, 0.000000e+00
  br i1 %50, label %51, label %167
51:
  %52 = fcmp ogt double %29, %20
  %53 = select i1 %52, double %29, double %20
  %54 = fcmp ogt double %30, %21
  %55 = select i1 %54, double %30, double %21
  %56 = fcmp ogt double %31, %22
  %57 = select i1 %56, double %31, double %22
  %58 = select i1 %34, i64 5, i64 1
  %59 = fmul double %53, %53
  %60 = fmul double %55, %55
  %61 = fadd double %59, %60
  %62 = fmul double %57, %57
  %63 = fadd double %61, %62
  %64 = tail call double @llvm.sqrt.f64(double %63)
  %65 = fmul double %64, 2.000000e+00
  %66 = getelementptr inbounds nuw i8, ptr %180, i64 64
  %67 = load i64, ptr %66, align 1
  %68 = inttoptr i64 %67 to ptr
  %69 = getelementptr inbounds nuw i8, ptr %180, i64 72
  %70 = load i64, ptr %69, align 1
  %71 = inttoptr i64 %70 to ptr
  %72 = getelementptr inbounds nuw i8, ptr %180, i64 88
  %73 = load i64, ptr %72, align 1
  %74 = getelementptr inbounds nuw i8, ptr %180, i64 96
  %75 = load double, ptr %74, align 8
  %76 = getelementptr i8, ptr %180, i64 104
  %77 = load double, ptr %76, align 8
  %78 = getelementptr i8, ptr %180, i64 112
  %79 = load double, ptr %78, align 8
  %80 = fsub double %3, %75
  %81 = fsub double %4, %77
  %82 = fsub double %5, %79
  %83 = getelementptr inbounds nuw i8, ptr %180, i64 192
  %84 = load double, ptr %83, align 8
  %85 = fdiv double 1.000000e+00, %84
  %86 = fmul double %80, %85
  %87 = fmul double %81, %85
  %88 = fmul double %82, %85
  %89 = getelementptr inbounds nuw i8, ptr %180, i64 120
  %90 = load double, ptr %89, align 8
  %91 = getelementptr i8, ptr %180, i64 128
  %92 = load double, ptr %91, align 8
  %93 = getelementptr i8, ptr %180, i64 136
  %94 = load double, ptr %93, align 8
  %95 = fmul double %90, %86
  %96 = fmul double %87, %92
  %97 = fadd double %95, %96
  %98 = fmul double %88, %94
  %99 = fadd double %97, %98
  %100 = getelementptr inbounds nuw i8, ptr %180, i64 144
  %101 = load double, ptr %100, align 8
  %102 = getelementptr i8, ptr %180, i64 152
  %103 = load double, ptr %102, align 8
  %104 = getelementptr i8, ptr %180, i64 160
  %105 = load double, ptr %104, align 8
  %106 = fmul double %86, %101
  %107 = fmul double %87, %103
  %108 = fadd double %106, %107
  %109 = fmul double %88, %105
  %110 = fadd double %108, %109
  %111 = getelementptr inbounds nuw i8, ptr %180, i64 168
  %112 = load double, ptr %111, align 8
  %113 = getelementptr i8, ptr %180, i64 176
  %114 = load double, ptr %113, align 8
  %115 = getelementptr i8, ptr %180, i64 184
  %116 = load double, ptr %115, align 8
  %117 = fmul double %86, %112
  %118 = fmul double %87, %114
  %119 = fadd double %117, %118
  %120 = fmul double %88, %116
  %121 = fadd double %119, %120
  br label %122
122:
  %123 = phi i64 [ 0, %51 ], [ %163, %122 ]
  %124 = phi i64 [ 0, %51 ], [ %159, %122 ]
  %125 = mul nuw nsw i64 %124, 24
  %126 = getelementptr i8, ptr @.const.array.data.3.21, i64 %125
  %127 = load double, ptr %126, align 8
  %128 = getelementptr i8, ptr %126, i64 8
  %129 = load double, ptr %128, align 8
  %130 = getelementptr i8, ptr %126, i64 16
  %131 = load double, ptr %130, align 8
  %132 = fmul double %65, %127
  %133 = fadd double %3, %132
  %134 = fmul double %65, %129
  %135 = fadd double %4, %134
  %136 = fmul double %65, %131
  %137 = fadd double %5, %136
  %138 = fsub double %133, %75
  %139 = fsub double %135, %77
  %140 = fsub double %137, %79
  %141 = fmul double %85, %138
  %142 = fmul double %85, %139
  %143 = fmul double %85, %140
  %144 = fmul double %90, %141
  %145 = fmul double %92, %142
  %146 = fadd double %144, %145
  %147 = fmul double %94, %143
  %148 = fadd double %146, %147
  %149 = fmul double %101, %141
  %150 = fmul double %103, %142
  %151 = fadd double %149, %150
  %152 = fmul double %105, %143
  %153 = fadd double %151, %152
  %154 = fmul double %112, %141
  %155 = fmul double %114, %142
  %156 = fadd double %154, %155
  %157 = fmul double %116, %143
  %158 = fadd double %156, %157
  call void @llvm.memset.p0.i64(ptr align 8 %7, i8 0, i64 16, i1 false)
  call fastcc void @routine.11(ptr %7, ptr %68, ptr %71, i64 %182, i64 %73, double %99, double %110, double %121, double %148, double %153, double %158)
  %159 = add nuw nsw i64 %124, 1
  %160 = load i64, ptr %11, align 8
  %161 = icmp ne i64 %160, 0
  %162 = zext i1 %161 to i64
  %163 = add nuw nsw i64 %123, %162
  %164 = icmp eq i64 %159, %58
  br i1 %164, label %184, label %122
165:
  %166 = phi i8 [ 0, %6 ], [ 1, %188 ], [ 0, %12 ], [ 1, %184 ]
  store i8 %166, ptr %0, align 1
  ret void
167:
  %168 = getelementptr inbounds nuw i8, ptr %180, i64 56
  %169 = load i64, ptr %168, align 1
  %170 = tail call i64 @llvm.smax.i64(i64 %169, i64 0)
  %171 = getelementptr inbounds nuw i8, ptr %180, i64 48
  br label %172
172:
  %173 = phi i64 [ 0, %167 ], [ %189, %188 ]
  %174 = icmp eq i64 %173, %170
  br i1 %174, label %12, label %188
175:
  %176 = phi i64 [ 0, %10 ], [ %177, %12 ]
  %177 = add nuw nsw i64 %176, 1
  %178 = getelementptr i64, ptr %1, i64 %176
  %179 = load i64, ptr %178, align 8
  %180 = inttoptr i64 %179 to ptr
  %181 = getelementptr inbounds nuw i8, ptr %180, i64 80
  %182 = load i64, ptr %181, align 1
  %183 = icmp eq i64 %182, 0
  br i1 %183, label %167, label %14
184:
  %185 = add nsw i64 %58, -1
  %186 = tail call i64 @llvm.umax.i64(i64 %185, i64 1)
  %187 = icmp samesign ult i64 %163, %186
  br i1 %187, label %167, label %165
188:
  %189 = add nuw i64 %173, 1
  %190 = shl i64 %173, 6
  %191 = load i64, ptr %171, align 1
  %192 = add i64 %191, %190
  %193 = inttoptr i64 %192 to ptr
  call fastcc void @routine.10(ptr %8, ptr %193, double %3, double %4, double %5)
  %194 = load double, ptr %8, align 8
  %195 = fcmp olt double %194, 0.000000e+00
  br i1 %195, label %165, label %172
}
define internal fastcc void @routine.8(ptr noalias %0, ptr %1, i64 %2, double %3, double %4, double %5) unnamed_addr nounwind {
  %7 = alloca { [3 x double], i64 }, align 8
  %8 = getelementptr inbounds nuw i8, ptr %7, i64 8
  %9 = getelementptr inbounds nuw i8, ptr %7, i64 16
  %10 = getelementptr inbounds nuw i8, ptr %7, i64 24
  %11 = icmp slt i64 %2, 1
  br i1 %11, label %131, label %145
12:
  %13 = getelementptr inbounds nuw i8, ptr %154, i64 80
  %14 = load i64, ptr %13, align 1
  %15 = icmp eq i64 %14, 0
  br i1 %15, label %114, label %16
16:
  %17 = fadd double %146, 1.000000e-03
  %18 = fcmp olt double %17, 0.000000e+00
  %19 = select i1 %18, double 0.000000e+00, double %17
  %20 = getelementptr inbounds nuw i8, ptr %154, i64 192
  %21 = load double, ptr %20, align 1
  %22 = fdiv double %19, %21
  %23 = getelementptr inbounds nuw i8, ptr %154, i64 64
  %24 = load i64, ptr %23, align 1
  %25 = inttoptr i64 %24 to ptr
  %26 = getelementptr inbounds nuw i8, ptr %154, i64 72
  %27 = load i64, ptr %26, align 1
  %28 = inttoptr i64 %27 to ptr
  %29 = getelementptr inbounds nuw i8, ptr %154, i64 88
  %30 = load i64, ptr %29, align 1
  %31 = getelementptr inbounds nuw i8, ptr %154, i64 120
  %32 = getelementptr i8, ptr %154, i64 128
  %33 = getelementptr i8, ptr %154, i64 136
  %34 = getelementptr inbounds nuw i8, ptr %154, i64 144
  %35 = getelementptr i8, ptr %154, i64 152
  %36 = getelementptr i8, ptr %154, i64 160
  %37 = getelementptr inbounds nuw i8, ptr %154, i64 168
  %38 = getelementptr i8, ptr %154, i64 176
  %39 = getelementptr i8, ptr %154, i64 184
  %40 = fdiv double 1.000000e+00, %21
  %41 = getelementptr inbounds nuw i8, ptr %154, i64 96
  %42 = load double, ptr %41, align 8
  %43 = fsub double %3, %42
  %44 = fmul double %40, %43
  %45 = load double, ptr %37, align 8
  %46 = fmul double %45, %44
  %47 = getelementptr i8, ptr %154, i64 104
  %48 = load double, ptr %47, align 8
  %49 = fsub double %4, %48
  %50 = fmul double %40, %49
  %51 = load double, ptr %38, align 8
  %52 = fmul double %51, %50
  %53 = fadd double %46, %52
  %54 = getelementptr i8, ptr %154, i64 112
  %55 = load double, ptr %54, align 8
  %56 = fsub double %5, %55
  %57 = fmul double %40, %56
  %58 = load double, ptr %39, align 8
  %59 = fmul double %58, %57
  %60 = fadd double %53, %59
  %61 = load double, ptr %34, align 8
  %62 = fmul double %44, %61
  %63 = load double, ptr %35, align 8
  %64 = fmul double %50, %63
  %65 = fadd double %62, %64
  %66 = load double, ptr %36, align 8
  %67 = fmul double %57, %66
  %68 = fadd double %65, %67
  %69 = load double, ptr %31, align 8
  %70 = fmul double %44, %69
  %71 = load double, ptr %32, align 8
  %72 = fmul double %50, %71
  %73 = fadd double %70, %72
  %74 = load double, ptr %33, align 8
  %75 = fmul double %57, %74
  %76 = fadd double %73, %75
  call void @llvm.memset.p0.i64(ptr align 8 %7, i8 0, i64 32, i1 false)
  call fastcc void @routine.5(ptr %7, ptr %25, ptr %28, i64 %14, i64 %30, double %76, double %68, double %60, double %22)
  %77 = load i64, ptr %10, align 8
  %78 = icmp eq i64 %77, 0
  br i1 %78, label %114, label %79
79:
  %80 = load double, ptr %9, align 8
  %81 = load double, ptr %8, align 8
  %82 = load double, ptr %7, align 8
  %83 = fmul double %82, %82
  %84 = fmul double %81, %81
  %85 = fadd double %84, %83
  %86 = fmul double %80, %80
  %87 = fadd double %86, %85
  %88 = tail call double @llvm.sqrt.f64(double %87)
  %89 = fmul double %21, %88
  %90 = fadd double %89, -1.000000e-03
  %91 = fcmp ogt double %87, 0.000000e+00
  %92 = fdiv double 1.000000e+00, %88
  %93 = fmul double %82, %92
  %94 = fmul double %81, %92
  %95 = fmul double %80, %92
  %96 = select i1 %91, double %93, double 0.000000e+00
  %97 = select i1 %91, double %94, double 1.000000e+00
  %98 = select i1 %91, double %95, double 0.000000e+00
  %99 = fmul double %74, %96
  %100 = fmul double %66, %97
  %101 = fadd double %99, %100
  %102 = fmul double %58, %98
  %103 = fadd double %102, %101
  %104 = fmul double %71, %96
  %105 = fmul double %63, %97
  %106 = fadd double %104, %105
  %107 = fmul double %51, %98
  %108 = fadd double %107, %106
  %109 = fmul double %69, %96
  %110 = fmul double %61, %97
  %111 = fadd double %109, %110
  %112 = fmul double %45, %98
  %113 = fadd double %112, %111
  br label %114
114:
  %115 = phi double [ %103, %79 ], [ %149, %16 ], [ %149, %12 ]
  %116 = phi double [ %108, %79 ], [ %148, %16 ], [ %148, %12 ]
  %117 = phi double [ %113, %79 ], [ %147, %16 ], [ %147, %12 ]
  %118 = phi double [ %90, %79 ], [ %146, %16 ], [ %146, %12 ]
  %119 = getelementptr inbounds nuw i8, ptr %154, i64 56
  %120 = load i64, ptr %119, align 1
  %121 = icmp slt i64 %120, 1
  br i1 %121, label %139, label %122
122:
  %123 = getelementptr inbounds nuw i8, ptr %154, i64 48
  %124 = load i64, ptr %123, align 1
  br label %186
125:
  %126 = phi double [ %190, %186 ], [ %253, %249 ], [ 0.000000e+00, %247 ]
  %127 = phi double [ %189, %186 ], [ %252, %249 ], [ 0.000000e+00, %247 ]
  %128 = phi double [ %188, %186 ], [ %251, %249 ], [ 1.000000e+00, %247 ]
  %129 = phi double [ %187, %186 ], [ %245, %249 ], [ %245, %247 ]
  %130 = icmp eq i64 %192, %120
  br i1 %130, label %139, label %186
131:
  %132 = phi double [ 0.000000e+00, %6 ], [ %140, %139 ]
  %133 = phi double [ 0.000000e+00, %6 ], [ %141, %139 ]
  %134 = phi double [ 0.000000e+00, %6 ], [ %142, %139 ]
  %135 = phi double [ 0.000000e+00, %6 ], [ %143, %139 ]
  store double %135, ptr %0, align 8
  %136 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store double %134, ptr %136, align 8
  %137 = getelementptr inbounds nuw i8, ptr %0, i64 16
  store double %133, ptr %137, align 8
  %138 = getelementptr inbounds nuw i8, ptr %0, i64 24
  store double %132, ptr %138, align 8
  ret void
139:
  %140 = phi double [ %149, %145 ], [ %115, %114 ], [ %126, %125 ]
  %141 = phi double [ %148, %145 ], [ %116, %114 ], [ %127, %125 ]
  %142 = phi double [ %147, %145 ], [ %117, %114 ], [ %128, %125 ]
  %143 = phi double [ %146, %145 ], [ %118, %114 ], [ %129, %125 ]
  %144 = icmp eq i64 %2, %151
  br i1 %144, label %131, label %145
145:
  %146 = phi double [ %143, %139 ], [ 0.000000e+00, %6 ]
  %147 = phi double [ %142, %139 ], [ 0.000000e+00, %6 ]
  %148 = phi double [ %141, %139 ], [ 0.000000e+00, %6 ]
  %149 = phi double [ %140, %139 ], [ 0.000000e+00, %6 ]
  %150 = phi i64 [ %151, %139 ], [ 0, %6 ]
  %151 = add nuw nsw i64 %150, 1
  %152 = getelementptr i64, ptr %1, i64 %150
  %153 = load i64, ptr %152, align 8
  %154 = inttoptr i64 %153 to ptr
  %155 = fcmp olt double %146, 0.000000e+00
  %156 = select i1 %155, double 0.000000e+00, double %146
  %157 = fadd double %156, 1.000000e-03
  %158 = load double, ptr %154, align 8
  %159 = getelementptr i8, ptr %154, i64 8
  %160 = load double, ptr %159, align 8
  %161 = getelementptr i8, ptr %154, i64 16
  %162 = load double, ptr %161, align 8
  %163 = fsub double %158, %3
  %164 = fsub double %160, %4
  %165 = fsub double %162, %5
  %166 = getelementptr inbounds nuw i8, ptr %154, i64 24
  %167 = load double, ptr %166, align 8
  %168 = getelementptr i8, ptr %154, i64 32
  %169 = load double, ptr %168, align 8
  %170 = getelementptr i8, ptr %154, i64 40
  %171 = load double, ptr %170, align 8
  %172 = fsub double %3, %167
  %173 = fsub double %4, %169
  %174 = fsub double %5, %171
  %175 = fcmp ogt double %164, %163
  %176 = select i1 %175, double %164, double %163
  %177 = fcmp ogt double %165, %176
  %178 = select i1 %177, double %165, double %176
  %179 = fcmp ogt double %173, %172
  %180 = select i1 %179, double %173, double %172
  %181 = fcmp ogt double %174, %180
  %182 = select i1 %181, double %174, double %180
  %183 = fcmp ogt double %182, %178
  %184 = select i1 %183, double %182, double %178
  %185 = fcmp ugt double %184, %157
  br i1 %185, label %139, label %12
186:
  %187 = phi double [ %118, %122 ], [ %129, %125 ]
  %188 = phi double [ %117, %122 ], [ %128, %125 ]
  %189 = phi double [ %116, %122 ], [ %127, %125 ]
  %190 = phi double [ %115, %122 ], [ %126, %125 ]
  %191 = phi i64 [ 0, %122 ], [ %192, %125 ]
  %192 = add nuw nsw i64 %191, 1
  %193 = shl i64 %191, 6
  %194 = add i64 %193, %124
  %195 = inttoptr i64 %194 to ptr
  %196 = load double, ptr %195, align 8
  %197 = getelementptr i8, ptr %195, i64 8
  %198 = load double, ptr %197, align 8
  %199 = getelementptr i8, ptr %195, i64 16
  %200 = load double, ptr %199, align 8
  %201 = fsub double %3, %196
  %202 = fsub double %4, %198
  %203 = fsub double %5, %200
  %204 = getelementptr inbounds nuw i8, ptr %195, i64 24
  %205 = load double, ptr %204, align 8
  %206 = getelementptr i8, ptr %195, i64 32
  %207 = load double, ptr %206, align 8
  %208 = getelementptr i8, ptr %195, i64 40
  %209 = load double, ptr %208, align 8
  %210 = fmul double %201, %205
  %211 = fmul double %202, %207
  %212 = fadd double %210, %211
  %213 = fmul double %203, %209
  %214 = fadd double %212, %213
  %215 = fmul double %205, %205
  %216 = fmul double %207, %207
  %217 = fadd double %215, %216
  %218 = fmul double %209, %209
  %219 = fadd double %217, %218
  %220 = fadd double %219, 1.000000e-300
  %221 = fdiv double %214, %220
  %222 = fcmp olt double %221, 0.000000e+00
  %223 = select i1 %222, double 0.000000e+00, double %221
  %224 = fcmp ogt double %223, 1.000000e+00
  %225 = select i1 %224, double 1.000000e+00, double %223
  %226 = fmul double %205, %225
  %227 = fsub double %201, %226
  %228 = fmul double %207, %225
  %229 = fsub double %202, %228
  %230 = fmul double %209, %225
  %231 = fsub double %203, %230
  %232 = getelementptr inbounds nuw i8, ptr %195, i64 48
  %233 = load double, ptr %232, align 8
  %234 = getelementptr inbounds nuw i8, ptr %195, i64 56
  %235 = load double, ptr %234, align 8
  %236 = fsub double %235, %233
  %237 = fmul double %236, %225
  %238 = fadd double %233, %237
  %239 = fmul double %227, %227
  %240 = fmul double %229, %229
  %241 = fadd double %239, %240
  %242 = fmul double %231, %231
  %243 = fadd double %242, %241
  %244 = tail call double @llvm.sqrt.f64(double %243)
  %245 = fsub double %244, %238
  %246 = fcmp olt double %245, %187
  br i1 %246, label %247, label %125
247:
  %248 = fcmp ogt double %243, 0.000000e+00
  br i1 %248, label %249, label %125
249:
  %250 = fdiv double 1.000000e+00, %244
  %251 = fmul double %227, %250
  %252 = fmul double %229, %250
  %253 = fmul double %231, %250
  br label %125
}
define internal fastcc void @routine.9(ptr noalias %0, ptr %1, i64 %2, double %3, double %4, double %5, double %6, double %7, double %8) unnamed_addr nounwind {
  %10 = alloca double, align 8
  %11 = alloca [2 x i64], align 8
  %12 = alloca double, align 8
  %13 = fsub double %6, %3
  %14 = fsub double %7, %4
  %15 = fsub double %8, %5
  %16 = fmul double %13, %13
  %17 = fmul double %14, %14
  %18 = fadd double %16, %17
  %19 = fmul double %15, %15
  %20 = fadd double %18, %19
  %21 = tail call double @llvm.sqrt.f64(double %20)
  %22 = icmp slt i64 %2, 1
  br i1 %22, label %107, label %212
23:
  %24 = getelementptr inbounds nuw i8, ptr %220, i64 80
  %25 = load i64, ptr %24, align 1
  %26 = icmp eq i64 %25, 0
  br i1 %26, label %109, label %27
27:
  %28 = getelementptr inbounds nuw i8, ptr %220, i64 64
  %29 = load i64, ptr %28, align 1
  %30 = inttoptr i64 %29 to ptr
  %31 = getelementptr inbounds nuw i8, ptr %220, i64 72
  %32 = load i64, ptr %31, align 1
  %33 = inttoptr i64 %32 to ptr
  %34 = getelementptr inbounds nuw i8, ptr %220, i64 88
  %35 = load i64, ptr %34, align 1
  %36 = getelementptr inbounds nuw i8, ptr %220, i64 96
  %37 = load double, ptr %36, align 8
  %38 = getelementptr i8, ptr %220, i64 104
  %39 = load double, ptr %38, align 8
  %40 = getelementptr i8, ptr %220, i64 112
  %41 = load double, ptr %40, align 8
  %42 = fsub double %3, %37
  %43 = fsub double %4, %39
  %44 = fsub double %5, %41
  %45 = getelementptr inbounds nuw i8, ptr %220, i64 192
  %46 = load double, ptr %45, align 8
  %47 = fdiv double 1.000000e+00, %46
  %48 = fmul double %42, %47
  %49 = fmul double %43, %47
  %50 = fmul double %44, %47
  %51 = getelementptr inbounds nuw i8, ptr %220, i64 120
  %52 = load double, ptr %51, align 8
  %53 = getelementptr i8, ptr %220, i64 128
  %54 = load double, ptr %53, align 8
  %55 = getelementptr i8, ptr %220, i64 136
  %56 = load double, ptr %55, align 8
  %57 = fmul double %52, %48
  %58 = fmul double %49, %54
  %59 = fadd double %57, %58
  %60 = fmul double %50, %56
  %61 = fadd double %59, %60
  %62 = getelementptr inbounds nuw i8, ptr %220, i64 144
  %63 = load double, ptr %62, align 8
  %64 = getelementptr i8, ptr %220, i64 152
  %65 = load double, ptr %64, align 8
  %66 = getelementptr i8, ptr %220, i64 160
  %67 = load double, ptr %66, align 8
  %68 = fmul double %48, %63
  %69 = fmul double %49, %65
  %70 = fadd double %68, %69
  %71 = fmul double %50, %67
  %72 = fadd double %70, %71
  %73 = getelementptr inbounds nuw i8, ptr %220, i64 168
  %74 = load double, ptr %73, align 8
  %75 = getelementptr i8, ptr %220, i64 176
  %76 = load double, ptr %75, align 8
  %77 = getelementptr i8, ptr %220, i64 184
  %78 = load double, ptr %77, align 8
  %79 = fmul double %48, %74
  %80 = fmul double %49, %76
  %81 = fadd double %79, %80
  %82 = fmul double %50, %78
  %83 = fadd double %81, %82
  %84 = fsub double %6, %37
  %85 = fmul double %84, %47
  %86 = fmul double %85, %74
  %87 = fsub double %7, %39
  %88 = fmul double %87, %47
  %89 = fmul double %88, %76
  %90 = fadd double %86, %89
  %91 = fsub double %8, %41
  %92 = fmul double %91, %47
  %93 = fmul double %92, %78
  %94 = fadd double %90, %93
  %95 = fmul double %85, %63
  %96 = fmul double %88, %65
  %97 = fadd double %95, %96
  %98 = fmul double %92, %67
  %99 = fadd double %97, %98
  %100 = fmul double %52, %85
  %101 = fmul double %88, %54
  %102 = fadd double %100, %101
  %103 = fmul double %92, %56
  %104 = fadd double %102, %103
  call void @llvm.memset.p0.i64(ptr align 8 %11, i8 0, i64 16, i1 false)
  call fastcc void @routine.11(ptr %11, ptr %30, ptr %33, i64 %25, i64 %35, double %61, double %72, double %83, double %104, double %99, double %94)
  %105 = load i64, ptr %11, align 8
  %106 = icmp eq i64 %105, 0
  br i1 %106, label %109, label %107
107:
  %108 = phi i8 [ 0, %9 ], [ 1, %260 ], [ 0, %208 ], [ 1, %27 ]
  store i8 %108, ptr %0, align 1
  ret void
109:
  %110 = getelementptr inbounds nuw i8, ptr %220, i64 56
  %111 = load i64, ptr %110, align 1
  %112 = icmp slt i64 %111, 1
  br i1 %112, label %208, label %113
113:
  %114 = getelementptr inbounds nuw i8, ptr %220, i64 48
  %115 = load i64, ptr %114, align 1
  br label %249
116:
  %117 = load double, ptr %254, align 8
  %118 = getelementptr i8, ptr %254, i64 8
  %119 = load double, ptr %118, align 8
  %120 = getelementptr i8, ptr %254, i64 16
  %121 = load double, ptr %120, align 8
  %122 = fsub double %117, %3
  %123 = fsub double %119, %4
  %124 = fsub double %121, %5
  %125 = getelementptr inbounds nuw i8, ptr %254, i64 24
  %126 = load double, ptr %125, align 8
  %127 = getelementptr i8, ptr %254, i64 32
  %128 = load double, ptr %127, align 8
  %129 = getelementptr i8, ptr %254, i64 40
  %130 = load double, ptr %129, align 8
  %131 = fmul double %13, %126
  %132 = fmul double %14, %128
  %133 = fadd double %131, %132
  %134 = fmul double %15, %130
  %135 = fadd double %133, %134
  %136 = fneg double %135
  %137 = fmul double %126, %126
  %138 = fmul double %128, %128
  %139 = fadd double %137, %138
  %140 = fmul double %130, %130
  %141 = fadd double %139, %140
  %142 = fadd double %141, 1.000000e-300
  %143 = fdiv double %136, %142
  %144 = fmul double %126, %143
  %145 = fadd double %13, %144
  %146 = fmul double %128, %143
  %147 = fadd double %14, %146
  %148 = fmul double %130, %143
  %149 = fadd double %15, %148
  %150 = fadd double %122, %126
  %151 = fadd double %123, %128
  %152 = fadd double %124, %130
  %153 = fmul double %122, %145
  %154 = fmul double %123, %147
  %155 = fadd double %153, %154
  %156 = fmul double %124, %149
  %157 = fadd double %156, %155
  %158 = fmul double %145, %145
  %159 = fmul double %147, %147
  %160 = fadd double %158, %159
  %161 = fmul double %149, %149
  %162 = fadd double %161, %160
  %163 = fadd double %162, 1.000000e-300
  %164 = fdiv double %157, %163
  %165 = fcmp olt double %164, 0.000000e+00
  %166 = select i1 %165, double 0.000000e+00, double %164
  %167 = fcmp ogt double %166, 1.000000e+00
  %168 = select i1 %167, double 1.000000e+00, double %166
  %169 = fmul double %13, %122
  %170 = fmul double %14, %123
  %171 = fadd double %169, %170
  %172 = fmul double %15, %124
  %173 = fadd double %171, %172
  %174 = fdiv double %173, %214
  %175 = fcmp olt double %174, 0.000000e+00
  %176 = select i1 %175, double 0.000000e+00, double %174
  %177 = fcmp ogt double %176, 1.000000e+00
  %178 = select i1 %177, double 1.000000e+00, double %176
  %179 = fmul double %13, %150
  %180 = fmul double %14, %151
  %181 = fadd double %179, %180
  %182 = fmul double %15, %152
  %183 = fadd double %181, %182
  %184 = fdiv double %183, %214
  %185 = fcmp olt double %184, 0.000000e+00
  %186 = select i1 %185, double 0.000000e+00, double %184
  %187 = fcmp ogt double %186, 1.000000e+00
  %188 = select i1 %187, double 1.000000e+00, double %186
  br label %202
189:
  %190 = phi double [ 1.000000e+00, %207 ], [ %178, %205 ], [ %188, %206 ], [ %168, %202 ]
  %191 = add nuw nsw i64 %204, 1
  %192 = fmul double %13, %190
  %193 = fadd double %3, %192
  %194 = fmul double %14, %190
  %195 = fadd double %4, %194
  %196 = fmul double %15, %190
  %197 = fadd double %5, %196
  call fastcc void @routine.10(ptr %10, ptr %254, double %193, double %195, double %197)
  %198 = load double, ptr %10, align 8
  %199 = fcmp olt double %198, 0.000000e+00
  %200 = or i1 %203, %199
  %201 = icmp eq i64 %191, 4
  br i1 %201, label %260, label %202
202:
  %203 = phi i1 [ false, %116 ], [ %200, %189 ]
  %204 = phi i64 [ 0, %116 ], [ %191, %189 ]
  switch i64 %204, label %259 [
    i64 0, label %189
    i64 2, label %206
    i64 1, label %205
    i64 3, label %207
  ]
205:
  br label %189
206:
  br label %189
207:
  br label %189
208:
  %209 = icmp eq i64 %217, %2
  br i1 %209, label %107, label %215
210:
  %211 = icmp eq i64 %251, %111
  br i1 %211, label %208, label %249
212:
  %213 = fadd double %21, 1.000000e-03
  %214 = fadd double %20, 1.000000e-300
  br label %215
215:
  %216 = phi i64 [ 0, %212 ], [ %217, %208 ]
  %217 = add nuw nsw i64 %216, 1
  %218 = getelementptr i64, ptr %1, i64 %216
  %219 = load i64, ptr %218, align 8
  %220 = inttoptr i64 %219 to ptr
  %221 = load double, ptr %220, align 8
  %222 = getelementptr i8, ptr %220, i64 8
  %223 = load double, ptr %222, align 8
  %224 = getelementptr i8, ptr %220, i64 16
  %225 = load double, ptr %224, align 8
  %226 = fsub double %221, %3
  %227 = fsub double %223, %4
  %228 = fsub double %225, %5
  %229 = getelementptr inbounds nuw i8, ptr %220, i64 24
  %230 = load double, ptr %229, align 8
  %231 = getelementptr i8, ptr %220, i64 32
  %232 = load double, ptr %231, align 8
  %233 = getelementptr i8, ptr %220, i64 40
  %234 = load double, ptr %233, align 8
  %235 = fsub double %3, %230
  %236 = fsub double %4, %232
  %237 = fsub double %5, %234
  %238 = fcmp ogt double %227, %226
  %239 = select i1 %238, double %227, double %226
  %240 = fcmp ogt double %228, %239
  %241 = select i1 %240, double %228, double %239
  %242 = fcmp ogt double %236, %235
  %243 = select i1 %242, double %236, double %235
  %244 = fcmp ogt double %237, %243
  %245 = select i1 %244, double %237, double %243
  %246 = fcmp ogt double %245, %241
  %247 = select i1 %246, double %245, double %241
  %248 = fcmp ugt double %247, %213
  br i1 %248, label %208, label %23
249:
  %250 = phi i64 [ 0, %113 ], [ %251, %210 ]
  %251 = add nuw nsw i64 %250, 1
  %252 = shl i64 %250, 6
  %253 = add i64 %252, %115
  %254 = inttoptr i64 %253 to ptr
  call fastcc void @routine.10(ptr %12, ptr %254, double %3, double %4, double %5)
  %255 = load double, ptr %12, align 8
  %256 = fcmp oge double %255, 0.000000e+00
  %257 = fcmp olt double %255, %21
  %258 = select i1 %256, i1 %257, i1 false
  br i1 %258, label %116, label %210
259:
  unreachable
260:
  br i1 %200, label %107, label %210
}
define internal fastcc void @routine.10(ptr noalias %0, ptr %1, double %2, double %3, double %4) unnamed_addr nounwind {
  %6 = load double, ptr %1, align 8
  %7 = getelementptr i8, ptr %1, i64 8
  %8 = load double, ptr %7, align 8
  %9 = getelementptr i8, ptr %1, i64 16
  %10 = load double, ptr %9, align 8
  %11 = fsub double %2, %6
  %12 = fsub double %3, %8
  %13 = fsub double %4, %10
  %14 = getelementptr inbounds nuw i8, ptr %1, i64 24
  %15 = load double, ptr %14, align 8
  %16 = getelementptr i8, ptr %1, i64 32
  %17 = load double, ptr %16, align 8
  %18 = getelementptr i8, ptr %1, i64 40
  %19 = load double, ptr %18, align 8
  %20 = fmul double %11, %15
  %21 = fmul double %12, %17
  %22 = fadd double %20, %21
  %23 = fmul double %13, %19
  %24 = fadd double %22, %23
  %25 = fmul double %15, %15
  %26 = fmul double %17, %17
  %27 = fadd double %25, %26
  %28 = fmul double %19, %19
  %29 = fadd double %27, %28
  %30 = fadd double %29, 1.000000e-300
  %31 = fdiv double %24, %30
  %32 = fcmp olt double %31, 0.000000e+00
  %33 = select i1 %32, double 0.000000e+00, double %31
  %34 = fcmp ogt double %33, 1.000000e+00
  %35 = select i1 %34, double 1.000000e+00, double %33
  %36 = getelementptr inbounds nuw i8, ptr %1, i64 48
  %37 = load double, ptr %36, align 8
  %38 = getelementptr inbounds nuw i8, ptr %1, i64 56
  %39 = load double, ptr %38, align 8
  %40 = fmul double %19, %35
  %41 = fsub double %13, %40
  %42 = fmul double %17, %35
  %43 = fsub double %12, %42
  %44 = fmul double %15, %35
  %45 = fsub double %11, %44
  %46 = fmul double %45, %45
  %47 = fmul double %43, %43
  %48 = fadd double %46, %47
  %49 = fmul double %41, %41
  %50 = fadd double %49, %48
  %51 = tail call double @llvm.sqrt.f64(double %50)
  %52 = fsub double %39, %37
  %53 = fmul double %52, %35
  %54 = fadd double %37, %53
  %55 = fsub double %51, %54
  store double %55, ptr %0, align 8
  ret void
}
define internal fastcc void @routine.11(ptr noalias %0, ptr %1, ptr %2, i64 %3, i64 %4, double %5, double %6, double %7, double %8, double %9, double %10) unnamed_addr nounwind {
  %12 = alloca [64 x i64], align 8
  %13 = fsub double %8, %5
  %14 = fsub double %9, %6
  %15 = fsub double %10, %7
  store i64 1, ptr %12, align 8
  %16 = tail call i64 @llvm.smax.i64(i64 %4, i64 0)
  %17 = icmp slt i64 %4, 1
  %18 = fcmp une double %13, 0.000000e+00
  %19 = fdiv double 1.000000e+00, %13
  %20 = select i1 %18, double %19, double 0x6974E718D7D7625A
  %21 = fcmp une double %14, 0.000000e+00
  %22 = fdiv double 1.000000e+00, %14
  %23 = select i1 %21, double %22, double 0x6974E718D7D7625A
  %24 = fcmp une double %15, 0.000000e+00
  %25 = fdiv double 1.000000e+00, %15
  %26 = select i1 %24, double %25, double 0x6974E718D7D7625A
  br label %27
27:
  %28 = phi i64 [ 0, %11 ], [ %86, %85 ]
  %29 = phi i64 [ 0, %11 ], [ %87, %85 ]
  %30 = phi i64 [ 1, %11 ], [ %33, %85 ]
  br label %31
31:
  %32 = phi i64 [ %94, %93 ], [ %30, %27 ]
  %33 = add nsw i64 %32, -1
  %34 = getelementptr i64, ptr %12, i64 %33
  %35 = load i64, ptr %34, align 8
  %36 = mul i64 %35, 24
  %37 = getelementptr i8, ptr %2, i64 %36
  %38 = getelementptr i8, ptr %37, i64 12
  %39 = getelementptr i8, ptr %37, i64 4
  %40 = getelementptr i8, ptr %37, i64 16
  %41 = getelementptr i8, ptr %37, i64 8
  %42 = getelementptr i8, ptr %37, i64 20
  br label %43
43:
  %44 = phi double [ 1.000000e+00, %31 ], [ %70, %48 ]
  %45 = phi double [ 0.000000e+00, %31 ], [ %66, %48 ]
  %46 = phi i64 [ 0, %31 ], [ %47, %48 ]
  %47 = add nuw nsw i64 %46, 1
  switch i64 %46, label %96 [
    i64 0, label %48
    i64 2, label %73
    i64 1, label %72
  ]
48:
  %49 = phi ptr [ %39, %72 ], [ %41, %73 ], [ %37, %43 ]
  %50 = phi double [ %6, %72 ], [ %7, %73 ], [ %5, %43 ]
  %51 = phi double [ %23, %72 ], [ %26, %73 ], [ %20, %43 ]
  %52 = phi ptr [ %40, %72 ], [ %42, %73 ], [ %38, %43 ]
  %53 = load float, ptr %49, align 4
  %54 = fpext float %53 to double
  %55 = fsub double %54, %50
  %56 = fadd double %55, -1.000000e-09
  %57 = fmul double %51, %56
  %58 = load float, ptr %52, align 4
  %59 = fpext float %58 to double
  %60 = fsub double %59, %50
  %61 = fadd double %60, 1.000000e-09
  %62 = fmul double %51, %61
  %63 = fcmp olt double %62, %57
  %64 = select i1 %63, double %62, double %57
  %65 = fcmp ogt double %64, %45
  %66 = select i1 %65, double %64, double %45
  %67 = fcmp ogt double %62, %57
  %68 = select i1 %67, double %62, double %57
  %69 = fcmp olt double %68, %44
  %70 = select i1 %69, double %68, double %44
  %71 = icmp eq i64 %47, 3
  br i1 %71, label %97, label %43
72:
  br label %48
73:
  br label %48
74:
  %75 = icmp slt i64 %35, %3
  br i1 %75, label %76, label %81
76:
  %77 = shl nsw i64 %35, 1
  store i64 %77, ptr %34, align 8
  %78 = or disjoint i64 %77, 1
  %79 = getelementptr i64, ptr %12, i64 %32
  store i64 %78, ptr %79, align 8
  %80 = add nsw i64 %32, 1
  br label %93
81:
  br i1 %17, label %85, label %82
82:
  %83 = sub nsw i64 %35, %3
  %84 = mul nsw i64 %83, %4
  br label %99
85:
  %86 = phi i64 [ %28, %81 ], [ %233, %229 ]
  %87 = phi i64 [ %29, %81 ], [ %234, %229 ]
  %88 = icmp eq i64 %33, 0
  br i1 %88, label %89, label %27
89:
  %90 = phi i64 [ %28, %93 ], [ %86, %85 ]
  %91 = phi i64 [ %29, %93 ], [ %87, %85 ]
  store i64 %90, ptr %0, align 8
  %92 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store i64 %91, ptr %92, align 8
  ret void
93:
  %94 = phi i64 [ %80, %76 ], [ %33, %97 ]
  %95 = icmp eq i64 %94, 0
  br i1 %95, label %89, label %31
96:
  unreachable
97:
  %98 = fcmp ugt double %66, %70
  br i1 %98, label %93, label %74
99:
  %100 = phi i64 [ %234, %229 ], [ %29, %82 ]
  %101 = phi i64 [ %233, %229 ], [ %28, %82 ]
  %102 = phi i64 [ %104, %229 ], [ %16, %82 ]
  %103 = phi i64 [ %105, %229 ], [ %84, %82 ]
  %104 = add nsw i64 %102, -1
  %105 = add i64 %103, 1
  %106 = mul i64 %103, 36
  %107 = getelementptr i8, ptr %1, i64 %106
  %108 = load float, ptr %107, align 4
  %109 = fpext float %108 to double
  %110 = getelementptr i8, ptr %107, i64 4
  %111 = load float, ptr %110, align 4
  %112 = fpext float %111 to double
  %113 = getelementptr i8, ptr %107, i64 8
  %114 = load float, ptr %113, align 4
  %115 = fpext float %114 to double
  %116 = fsub double %5, %109
  %117 = fsub double %6, %112
  %118 = fsub double %7, %115
  %119 = getelementptr i8, ptr %107, i64 12
  %120 = load float, ptr %119, align 4
  %121 = fpext float %120 to double
  %122 = getelementptr i8, ptr %107, i64 16
  %123 = load float, ptr %122, align 4
  %124 = fpext float %123 to double
  %125 = getelementptr i8, ptr %107, i64 20
  %126 = load float, ptr %125, align 4
  %127 = fpext float %126 to double
  %128 = fsub double %5, %121
  %129 = fsub double %6, %124
  %130 = fsub double %7, %127
  %131 = getelementptr i8, ptr %107, i64 24
  %132 = load float, ptr %131, align 4
  %133 = fpext float %132 to double
  %134 = getelementptr i8, ptr %107, i64 28
  %135 = load float, ptr %134, align 4
  %136 = fpext float %135 to double
  %137 = getelementptr i8, ptr %107, i64 32
  %138 = load float, ptr %137, align 4
  %139 = fpext float %138 to double
  %140 = fsub double %5, %133
  %141 = fsub double %6, %136
  %142 = fsub double %7, %139
  %143 = fsub double %116, %128
  %144 = fsub double %117, %129
  %145 = fsub double %118, %130
  %146 = fsub double %116, %140
  %147 = fsub double %117, %141
  %148 = fsub double %118, %142
  %149 = fmul double %144, %148
  %150 = fmul double %145, %147
  %151 = fsub double %149, %150
  %152 = fmul double %145, %146
  %153 = fmul double %143, %148
  %154 = fsub double %152, %153
  %155 = fmul double %143, %147
  %156 = fmul double %144, %146
  %157 = fsub double %155, %156
  %158 = fmul double %13, %151
  %159 = fmul double %14, %154
  %160 = fadd double %158, %159
  %161 = fmul double %15, %157
  %162 = fadd double %161, %160
  %163 = fcmp oeq double %162, 0.000000e+00
  br i1 %163, label %229, label %164
164:
  %165 = fmul double %116, %151
  %166 = fmul double %117, %154
  %167 = fadd double %165, %166
  %168 = fmul double %118, %157
  %169 = fadd double %168, %167
  %170 = fneg double %169
  %171 = fdiv double %170, %162
  %172 = fcmp ult double %171, 0.000000e+00
  %173 = fcmp ugt double %171, 1.000000e+00
  %174 = or i1 %172, %173
  br i1 %174, label %229, label %175
175:
  %176 = fmul double %117, %130
  %177 = fmul double %118, %129
  %178 = fsub double %176, %177
  %179 = fmul double %118, %128
  %180 = fmul double %116, %130
  %181 = fsub double %179, %180
  %182 = fmul double %116, %129
  %183 = fmul double %117, %128
  %184 = fsub double %182, %183
  %185 = fmul double %13, %178
  %186 = fmul double %14, %181
  %187 = fadd double %185, %186
  %188 = fmul double %15, %184
  %189 = fadd double %188, %187
  %190 = fdiv double %189, %162
  %191 = fmul double %129, %142
  %192 = fmul double %130, %141
  %193 = fsub double %191, %192
  %194 = fmul double %130, %140
  %195 = fmul double %128, %142
  %196 = fsub double %194, %195
  %197 = fmul double %128, %141
  %198 = fmul double %129, %140
  %199 = fsub double %197, %198
  %200 = fmul double %13, %193
  %201 = fmul double %14, %196
  %202 = fadd double %200, %201
  %203 = fmul double %15, %199
  %204 = fadd double %203, %202
  %205 = fdiv double %204, %162
  %206 = fmul double %118, %141
  %207 = fmul double %117, %142
  %208 = fsub double %206, %207
  %209 = fmul double %116, %142
  %210 = fmul double %118, %140
  %211 = fsub double %209, %210
  %212 = fmul double %117, %140
  %213 = fmul double %116, %141
  %214 = fsub double %212, %213
  %215 = fmul double %13, %208
  %216 = fmul double %14, %211
  %217 = fadd double %215, %216
  %218 = fmul double %15, %214
  %219 = fadd double %218, %217
  %220 = fdiv double %219, %162
  %221 = fcmp olt double %205, %190
  %222 = select i1 %221, double %205, double %190
  %223 = fcmp olt double %220, %222
  %224 = select i1 %223, double %220, double %222
  %225 = fcmp olt double %224, -1.000000e-09
  br i1 %225, label %229, label %226
226:
  %227 = fcmp ogt double %162, 0.000000e+00
  %228 = select i1 %227, i64 1, i64 -1
  br label %229
229:
  %230 = phi i64 [ %228, %226 ], [ 0, %99 ], [ 0, %164 ], [ 0, %175 ]
  %231 = icmp ne i64 %230, 0
  %232 = zext i1 %231 to i64
  %233 = add nsw i64 %101, %232
  %234 = add nsw i64 %230, %100
  %235 = icmp sgt i64 %102, 1
  br i1 %235, label %99, label %85
}
define i64 @resolve_moving_collisions(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = alloca { double, [3 x double] }, align 8
  %5 = alloca i64, align 8
  %6 = alloca i8, align 1
  %7 = alloca i8, align 1
  %8 = alloca [3 x double], align 8
  %9 = alloca i8, align 1
  %10 = alloca [3 x double], align 8
  %11 = alloca i64, align 8
  %12 = inttoptr i64 %0 to ptr
  %13 = load i64, ptr %12, align 8
  %14 = add i64 %0, 8
  %15 = inttoptr i64 %14 to ptr
  %16 = load i64, ptr %15, align 8
  %17 = add i64 %0, 16
  %18 = inttoptr i64 %17 to ptr
  %19 = load i64, ptr %18, align 8
  %20 = add i64 %0, 24
  %21 = inttoptr i64 %20 to ptr
  %22 = load i64, ptr %21, align 8
  %23 = add i64 %0, 32
  %24 = inttoptr i64 %23 to ptr
  %25 = load i64, ptr %24, align 8
  %26 = add i64 %0, 40
  %27 = inttoptr i64 %26 to ptr
  %28 = load i64, ptr %27, align 8
  %29 = add i64 %0, 48
  %30 = inttoptr i64 %29 to ptr
  %31 = load i64, ptr %30, align 8
  %32 = add i64 %0, 56
  %33 = inttoptr i64 %32 to ptr
  %34 = load i64, ptr %33, align 8
  %35 = add i64 %0, 64
  %36 = inttoptr i64 %35 to ptr
  %37 = load i64, ptr %36, align 8
  %38 = add i64 %0, 72
  %39 = inttoptr i64 %38 to ptr
  %40 = load i64, ptr %39, align 8
  %41 = add i64 %0, 80
  %42 = inttoptr i64 %41 to ptr
  %43 = load i64, ptr %42, align 8
  %44 = add i64 %0, 88
  %45 = inttoptr i64 %44 to ptr
  %46 = load i64, ptr %45, align 8
  %47 = add i64 %0, 96
  %48 = inttoptr i64 %47 to ptr
  %49 = load i64, ptr %48, align 8
  %50 = add i64 %0, 104
  %51 = inttoptr i64 %50 to ptr
  %52 = load i64, ptr %51, align 8
  %53 = add i64 %0, 112
  %54 = inttoptr i64 %53 to ptr
  %55 = load i64, ptr %54, align 8
  %56 = add i64 %0, 120
  %57 = inttoptr i64 %56 to ptr
  %58 = load i64, ptr %57, align 8
  %59 = inttoptr i64 %13 to ptr
  %60 = inttoptr i64 %22 to ptr
  %61 = inttoptr i64 %31 to ptr
  %62 = inttoptr i64 %34 to ptr
  %63 = inttoptr i64 %37 to ptr
  %64 = inttoptr i64 %40 to ptr
  %65 = inttoptr i64 %43 to ptr
  %66 = inttoptr i64 %46 to ptr
  %67 = getelementptr inbounds nuw i8, ptr %10, i64 8
  %68 = getelementptr inbounds nuw i8, ptr %10, i64 16
  %69 = mul nsw i64 %58, %1
  %70 = add nsw i64 %69, %52
  %71 = add nsw i64 %70, %58
  %72 = tail call i64 @llvm.smin.i64(i64 %55, i64 %71)
  %73 = sub i64 %72, %70
  %74 = icmp slt i64 %73, 1
  br i1 %74, label %733, label %75
75:
  %76 = shl nsw i64 %49, 1
  %77 = getelementptr inbounds nuw i8, ptr %59, i64 56
  %78 = getelementptr inbounds nuw i8, ptr %59, i64 24
  %79 = getelementptr i8, ptr %59, i64 32
  %80 = getelementptr i8, ptr %59, i64 8
  %81 = getelementptr i8, ptr %59, i64 40
  %82 = getelementptr i8, ptr %59, i64 16
  %83 = icmp slt i64 %19, 1
  %84 = getelementptr inbounds nuw i8, ptr %8, i64 8
  %85 = getelementptr inbounds nuw i8, ptr %8, i64 16
  %86 = getelementptr inbounds nuw i8, ptr %4, i64 8
  %87 = getelementptr inbounds nuw i8, ptr %4, i64 16
  %88 = getelementptr inbounds nuw i8, ptr %4, i64 24
  %89 = getelementptr inbounds nuw i8, ptr %59, i64 64
  %90 = getelementptr inbounds nuw i8, ptr %59, i64 48
  br label %91
91:
  %92 = phi i64 [ %73, %75 ], [ %94, %695 ]
  %93 = phi i64 [ %70, %75 ], [ %95, %695 ]
  %94 = add nsw i64 %92, -1
  %95 = add i64 %93, 1
  %96 = getelementptr float, ptr %61, i64 %93
  %97 = load float, ptr %96, align 4
  %98 = fpext float %97 to double
  %99 = add nsw i64 %93, %49
  %100 = getelementptr float, ptr %61, i64 %99
  %101 = load float, ptr %100, align 4
  %102 = fpext float %101 to double
  %103 = add nsw i64 %93, %76
  %104 = getelementptr float, ptr %61, i64 %103
  %105 = load float, ptr %104, align 4
  %106 = fpext float %105 to double
  %107 = getelementptr float, ptr %62, i64 %93
  %108 = load float, ptr %107, align 4
  %109 = fpext float %108 to double
  %110 = getelementptr float, ptr %62, i64 %99
  %111 = load float, ptr %110, align 4
  %112 = fpext float %111 to double
  %113 = getelementptr float, ptr %62, i64 %103
  %114 = load float, ptr %113, align 4
  %115 = fpext float %114 to double
  %116 = fsub double %109, %98
  %117 = fsub double %112, %102
  %118 = fsub double %115, %106
  %119 = load i64, ptr %77, align 1
  %120 = icmp eq i64 %119, 0
  br i1 %120, label %719, label %697
121:
  br i1 %83, label %172, label %153
122:
  %123 = load double, ptr %158, align 8
  %124 = getelementptr i8, ptr %158, i64 8
  %125 = load double, ptr %124, align 8
  %126 = getelementptr i8, ptr %158, i64 16
  %127 = load double, ptr %126, align 8
  %128 = fsub double %123, %109
  %129 = fsub double %125, %112
  %130 = fsub double %127, %115
  %131 = getelementptr inbounds nuw i8, ptr %158, i64 24
  %132 = load double, ptr %131, align 8
  %133 = getelementptr i8, ptr %158, i64 32
  %134 = load double, ptr %133, align 8
  %135 = getelementptr i8, ptr %158, i64 40
  %136 = load double, ptr %135, align 8
  %137 = fsub double %109, %132
  %138 = fsub double %112, %134
  %139 = fsub double %115, %136
  %140 = fcmp ogt double %129, %128
  %141 = select i1 %140, double %129, double %128
  %142 = fcmp ogt double %130, %141
  %143 = select i1 %142, double %130, double %141
  %144 = fcmp ogt double %138, %137
  %145 = select i1 %144, double %138, double %137
  %146 = fcmp ogt double %139, %145
  %147 = select i1 %146, double %139, double %145
  %148 = fcmp ogt double %147, %143
  %149 = select i1 %148, double %147, double %143
  %150 = fcmp ugt double %149, 1.000000e-03
  br i1 %150, label %151, label %164
151:
  %152 = icmp eq i64 %19, %155
  br i1 %152, label %171, label %153
153:
  %154 = phi i64 [ %155, %151 ], [ 0, %121 ]
  %155 = add nuw nsw i64 %154, 1
  %156 = shl i64 %154, 6
  %157 = add i64 %156, %16
  %158 = inttoptr i64 %157 to ptr
  %159 = getelementptr inbounds nuw i8, ptr %158, i64 48
  %160 = load i64, ptr %159, align 1
  %161 = getelementptr inbounds nuw i8, ptr %158, i64 56
  %162 = load i64, ptr %161, align 1
  %163 = icmp eq i64 %160, %162
  br i1 %163, label %122, label %151
164:
  store i8 0, ptr %9, align 1
  call fastcc void @routine.0(ptr %9, i64 %16, i64 %19, double %109, double %112, double %115)
  %165 = load i8, ptr %9, align 1
  %166 = icmp eq i8 %165, 0
  br i1 %166, label %167, label %171
167:
  call void @llvm.memset.p0.i64(ptr align 8 %10, i8 0, i64 24, i1 false)
  call fastcc void @routine.1(ptr %10, ptr %59, i64 %16, i64 %19, ptr %60, i64 %25, i64 %28, double %98, double %102, double %106, double %109, double %112, double %115)
  %168 = load double, ptr %68, align 8
  %169 = load double, ptr %67, align 8
  %170 = load double, ptr %10, align 8
  br label %681
171:
  br i1 %732, label %695, label %172
172:
  store i64 0, ptr %11, align 8
  call fastcc void @routine.2(ptr %11, i64 %16, i64 %19, double %98, double %102, double %106, double %109, double %112, double %115)
  %173 = load i64, ptr %11, align 8
  %174 = icmp sgt i64 %173, -1
  br i1 %174, label %175, label %695
175:
  %176 = load i64, ptr %77, align 1
  br label %452
177:
  %178 = load double, ptr %78, align 8
  %179 = load double, ptr %59, align 8
  %180 = fsub double %178, %179
  %181 = fdiv double %459, %180
  %182 = tail call double @llvm.rint.f64(double %181)
  %183 = fmul double %180, %182
  %184 = fsub double %459, %183
  %185 = load double, ptr %79, align 8
  %186 = load double, ptr %80, align 8
  %187 = fsub double %185, %186
  %188 = fdiv double %460, %187
  %189 = tail call double @llvm.rint.f64(double %188)
  %190 = fmul double %187, %189
  %191 = fsub double %460, %190
  %192 = load double, ptr %81, align 8
  %193 = load double, ptr %82, align 8
  %194 = fsub double %192, %193
  %195 = fdiv double %461, %194
  %196 = tail call double @llvm.rint.f64(double %195)
  %197 = fmul double %194, %196
  %198 = fsub double %461, %197
  br label %199
199:
  %200 = phi double [ %198, %177 ], [ %461, %452 ]
  %201 = phi double [ %191, %177 ], [ %460, %452 ]
  %202 = phi double [ %184, %177 ], [ %459, %452 ]
  %203 = fsub double %459, %202
  %204 = fsub double %460, %201
  %205 = fsub double %461, %200
  %206 = fmul double %203, %203
  %207 = fmul double %204, %204
  %208 = fadd double %207, %206
  %209 = fmul double %205, %205
  %210 = fadd double %209, %208
  %211 = tail call double @llvm.sqrt.f64(double %210)
  %212 = fcmp ogt double %211, 1.000000e-03
  br i1 %212, label %335, label %213
213:
  store i64 0, ptr %5, align 8
  call fastcc void @routine.2(ptr %5, i64 %16, i64 %19, double %98, double %102, double %106, double %454, double %455, double %456)
  %214 = load i64, ptr %5, align 8
  %215 = icmp slt i64 %214, 0
  br i1 %215, label %335, label %216
216:
  %217 = shl i64 %214, 6
  %218 = add i64 %217, %16
  %219 = inttoptr i64 %218 to ptr
  %220 = getelementptr inbounds nuw i8, ptr %219, i64 56
  %221 = load i64, ptr %220, align 1
  %222 = inttoptr i64 %221 to ptr
  %223 = getelementptr inbounds nuw i8, ptr %219, i64 48
  %224 = load i64, ptr %223, align 1
  %225 = inttoptr i64 %224 to ptr
  %226 = getelementptr inbounds nuw i8, ptr %225, i64 96
  %227 = load double, ptr %226, align 8
  %228 = getelementptr i8, ptr %225, i64 104
  %229 = load double, ptr %228, align 8
  %230 = getelementptr i8, ptr %225, i64 112
  %231 = load double, ptr %230, align 8
  %232 = fsub double %98, %227
  %233 = fsub double %102, %229
  %234 = fsub double %106, %231
  %235 = getelementptr inbounds nuw i8, ptr %225, i64 192
  %236 = load double, ptr %235, align 8
  %237 = fdiv double 1.000000e+00, %236
  %238 = fmul double %232, %237
  %239 = fmul double %233, %237
  %240 = fmul double %234, %237
  %241 = getelementptr inbounds nuw i8, ptr %225, i64 120
  %242 = load double, ptr %241, align 8
  %243 = getelementptr i8, ptr %225, i64 128
  %244 = load double, ptr %243, align 8
  %245 = getelementptr i8, ptr %225, i64 136
  %246 = load double, ptr %245, align 8
  %247 = fmul double %242, %238
  %248 = fmul double %239, %244
  %249 = fadd double %247, %248
  %250 = fmul double %240, %246
  %251 = fadd double %249, %250
  %252 = getelementptr inbounds nuw i8, ptr %225, i64 144
  %253 = load double, ptr %252, align 8
  %254 = getelementptr i8, ptr %225, i64 152
  %255 = load double, ptr %254, align 8
  %256 = getelementptr i8, ptr %225, i64 160
  %257 = load double, ptr %256, align 8
  %258 = fmul double %238, %253
  %259 = fmul double %239, %255
  %260 = fadd double %258, %259
  %261 = fmul double %240, %257
  %262 = fadd double %260, %261
  %263 = getelementptr inbounds nuw i8, ptr %225, i64 168
  %264 = load double, ptr %263, align 8
  %265 = getelementptr i8, ptr %225, i64 176
  %266 = load double, ptr %265, align 8
  %267 = getelementptr i8, ptr %225, i64 184
  %268 = load double, ptr %267, align 8
  %269 = fmul double %238, %264
  %270 = fmul double %239, %266
  %271 = fadd double %269, %270
  %272 = fmul double %240, %268
  %273 = fadd double %271, %272
  %274 = getelementptr inbounds nuw i8, ptr %222, i64 96
  %275 = load double, ptr %274, align 8
  %276 = getelementptr i8, ptr %222, i64 104
  %277 = load double, ptr %276, align 8
  %278 = getelementptr i8, ptr %222, i64 112
  %279 = load double, ptr %278, align 8
  %280 = getelementptr inbounds nuw i8, ptr %222, i64 120
  %281 = load double, ptr %280, align 8
  %282 = getelementptr i8, ptr %222, i64 128
  %283 = load double, ptr %282, align 8
  %284 = getelementptr i8, ptr %222, i64 136
  %285 = load double, ptr %284, align 8
  %286 = fmul double %251, %281
  %287 = fmul double %251, %283
  %288 = fmul double %251, %285
  %289 = getelementptr inbounds nuw i8, ptr %222, i64 144
  %290 = load double, ptr %289, align 8
  %291 = getelementptr i8, ptr %222, i64 152
  %292 = load double, ptr %291, align 8
  %293 = getelementptr i8, ptr %222, i64 160
  %294 = load double, ptr %293, align 8
  %295 = fmul double %262, %290
  %296 = fadd double %286, %295
  %297 = fmul double %262, %292
  %298 = fadd double %287, %297
  %299 = fmul double %262, %294
  %300 = fadd double %288, %299
  %301 = getelementptr inbounds nuw i8, ptr %222, i64 168
  %302 = load double, ptr %301, align 8
  %303 = getelementptr i8, ptr %222, i64 176
  %304 = load double, ptr %303, align 8
  %305 = getelementptr i8, ptr %222, i64 184
  %306 = load double, ptr %305, align 8
  %307 = fmul double %273, %302
  %308 = fadd double %296, %307
  %309 = fmul double %273, %304
  %310 = fadd double %298, %309
  %311 = fmul double %273, %306
  %312 = fadd double %300, %311
  %313 = getelementptr inbounds nuw i8, ptr %222, i64 192
  %314 = load double, ptr %313, align 8
  %315 = fmul double %308, %314
  %316 = fadd double %275, %315
  %317 = fmul double %314, %310
  %318 = fadd double %277, %317
  %319 = fmul double %314, %312
  %320 = fadd double %279, %319
  %321 = fsub double %454, %316
  %322 = fsub double %455, %318
  %323 = fsub double %456, %320
  %324 = fmul double %321, %321
  %325 = fmul double %322, %322
  %326 = fadd double %324, %325
  %327 = fmul double %323, %323
  %328 = fadd double %326, %327
  %329 = tail call double @llvm.sqrt.f64(double %328)
  %330 = fadd double %329, 2.000000e-03
  %331 = fadd double %316, %321
  %332 = fadd double %318, %322
  %333 = fadd double %320, %323
  %334 = fadd double %329, 1.000000e-300
  br label %498
335:
  %336 = phi double [ %456, %199 ], [ %456, %213 ], [ %618, %608 ]
  %337 = phi double [ %455, %199 ], [ %455, %213 ], [ %614, %608 ]
  %338 = phi double [ %454, %199 ], [ %454, %213 ], [ %616, %608 ]
  call fastcc void @routine.3(ptr %6, ptr %59, i64 %16, i64 %19, ptr %60, i64 %25, i64 %28, double %98, double %102, double %106, double %338, double %337, double %336)
  %339 = load i8, ptr %6, align 1
  %340 = icmp eq i8 %339, 0
  br i1 %340, label %341, label %681
341:
  %342 = fsub double %338, %98
  %343 = fsub double %337, %102
  %344 = fsub double %336, %106
  %345 = load i64, ptr %77, align 1
  %346 = icmp eq i64 %345, 0
  br i1 %346, label %642, label %620
347:
  %348 = phi double [ %446, %445 ], [ 2.000000e-02, %642 ]
  br label %349
349:
  %350 = phi i64 [ 0, %347 ], [ %663, %433 ]
  %351 = icmp eq i64 %350, 26
  br i1 %351, label %445, label %662
352:
  %353 = fadd double %679, %680
  %354 = fmul double %353, 5.000000e-01
  %355 = load i64, ptr %77, align 1
  br label %379
356:
  %357 = load i64, ptr %77, align 1
  %358 = icmp eq i64 %357, 0
  br i1 %358, label %370, label %359
359:
  %360 = fcmp ugt double %679, %674
  %361 = fcmp ugt double %674, %680
  %362 = select i1 %360, i1 true, i1 %361
  br i1 %362, label %363, label %373
363:
  %364 = fsub double %680, %679
  %365 = fsub double %674, %679
  %366 = fdiv double %365, %364
  %367 = tail call double @llvm.floor.f64(double %366)
  %368 = fmul double %364, %367
  %369 = fsub double %674, %368
  br label %373
370:
  %371 = load i64, ptr %90, align 1
  %372 = icmp eq i64 %371, 0
  br i1 %372, label %433, label %373
373:
  %374 = phi double [ %674, %370 ], [ %369, %363 ], [ %674, %359 ]
  %375 = fcmp ogt double %679, %374
  %376 = select i1 %375, double %679, double %374
  %377 = fcmp olt double %680, %376
  %378 = select i1 %377, double %680, double %376
  br label %379
379:
  %380 = phi i64 [ %355, %352 ], [ %357, %373 ]
  %381 = phi double [ %354, %352 ], [ %378, %373 ]
  %382 = load double, ptr %59, align 8
  %383 = load double, ptr %78, align 8
  %384 = icmp eq i64 %380, 0
  br i1 %384, label %396, label %385
385:
  %386 = fcmp ugt double %382, %672
  %387 = fcmp ugt double %672, %383
  %388 = select i1 %386, i1 true, i1 %387
  br i1 %388, label %389, label %399
389:
  %390 = fsub double %383, %382
  %391 = fsub double %672, %382
  %392 = fdiv double %391, %390
  %393 = tail call double @llvm.floor.f64(double %392)
  %394 = fmul double %390, %393
  %395 = fsub double %672, %394
  br label %399
396:
  %397 = load i64, ptr %90, align 1
  %398 = icmp eq i64 %397, 0
  br i1 %398, label %433, label %417
399:
  %400 = phi double [ %672, %385 ], [ %395, %389 ]
  %401 = fcmp ogt double %382, %400
  %402 = select i1 %401, double %382, double %400
  %403 = fcmp olt double %383, %402
  %404 = select i1 %403, double %383, double %402
  %405 = load double, ptr %82, align 8
  %406 = load double, ptr %81, align 8
  %407 = fcmp ugt double %405, %676
  %408 = fcmp ugt double %676, %406
  %409 = select i1 %407, i1 true, i1 %408
  br i1 %409, label %410, label %424
410:
  %411 = fsub double %406, %405
  %412 = fsub double %676, %405
  %413 = fdiv double %412, %411
  %414 = tail call double @llvm.floor.f64(double %413)
  %415 = fmul double %411, %414
  %416 = fsub double %676, %415
  br label %424
417:
  %418 = fcmp ogt double %382, %672
  %419 = select i1 %418, double %382, double %672
  %420 = fcmp olt double %383, %419
  %421 = select i1 %420, double %383, double %419
  %422 = load double, ptr %82, align 8
  %423 = load double, ptr %81, align 8
  br label %424
424:
  %425 = phi double [ %423, %417 ], [ %406, %410 ], [ %406, %399 ]
  %426 = phi double [ %422, %417 ], [ %405, %410 ], [ %405, %399 ]
  %427 = phi double [ %421, %417 ], [ %404, %410 ], [ %404, %399 ]
  %428 = phi double [ %676, %417 ], [ %416, %410 ], [ %676, %399 ]
  %429 = fcmp ogt double %426, %428
  %430 = select i1 %429, double %426, double %428
  %431 = fcmp olt double %425, %430
  %432 = select i1 %431, double %425, double %430
  br label %433
433:
  %434 = phi double [ %381, %424 ], [ %381, %396 ], [ %674, %370 ]
  %435 = phi double [ %427, %424 ], [ %672, %396 ], [ %672, %370 ]
  %436 = phi double [ %432, %424 ], [ %676, %396 ], [ %676, %370 ]
  %437 = fptrunc double %434 to float
  %438 = fpext float %437 to double
  %439 = fptrunc double %435 to float
  %440 = fpext float %439 to double
  %441 = fptrunc double %436 to float
  %442 = fpext float %441 to double
  call fastcc void @routine.3(ptr %7, ptr %59, i64 %16, i64 %19, ptr %60, i64 %25, i64 %28, double %98, double %102, double %106, double %440, double %438, double %442)
  %443 = load i8, ptr %7, align 1
  %444 = icmp eq i8 %443, 0
  br i1 %444, label %349, label %681
445:
  %446 = fmul double %348, 1.400000e+00
  %447 = fcmp olt double %446, %660
  br i1 %447, label %347, label %448
448:
  call void @llvm.memset.p0.i64(ptr align 8 %8, i8 0, i64 24, i1 false)
  call fastcc void @routine.1(ptr %8, ptr %59, i64 %16, i64 %19, ptr %60, i64 %25, i64 %28, double %98, double %102, double %106, double %109, double %112, double %115)
  %449 = load double, ptr %85, align 8
  %450 = load double, ptr %84, align 8
  %451 = load double, ptr %8, align 8
  br label %681
452:
  %453 = phi i64 [ %176, %175 ], [ %610, %608 ]
  %454 = phi double [ %109, %175 ], [ %616, %608 ]
  %455 = phi double [ %112, %175 ], [ %614, %608 ]
  %456 = phi double [ %115, %175 ], [ %618, %608 ]
  %457 = phi i64 [ 3, %175 ], [ %458, %608 ]
  %458 = add nsw i64 %457, -1
  %459 = fsub double %454, %98
  %460 = fsub double %455, %102
  %461 = fsub double %456, %106
  %462 = icmp eq i64 %453, 0
  br i1 %462, label %199, label %177
463:
  %464 = load double, ptr %86, align 8
  %465 = load double, ptr %87, align 8
  %466 = load double, ptr %88, align 8
  %467 = load i64, ptr %89, align 1
  %468 = icmp eq i64 %467, 0
  %469 = select i1 %468, double %465, double 0.000000e+00
  %470 = fsub double 2.000000e-03, %504
  %471 = fmul double %508, %464
  %472 = fmul double %509, %469
  %473 = fadd double %471, %472
  %474 = fmul double %510, %466
  %475 = fadd double %474, %473
  %476 = fsub double %470, %475
  %477 = fcmp olt double %476, 0.000000e+00
  %478 = select i1 %477, double 0.000000e+00, double %476
  %479 = fmul double %464, %464
  %480 = fmul double %469, %469
  %481 = fadd double %479, %480
  %482 = fmul double %466, %466
  %483 = fadd double %482, %481
  %484 = fcmp olt double %483, 0x3EB0C6F7A0B5ED8D
  %485 = select i1 %484, double 0x3EB0C6F7A0B5ED8D, double %483
  %486 = fdiv double %478, %485
  %487 = fmul double %464, %486
  %488 = fadd double %321, %487
  %489 = fmul double %469, %486
  %490 = fadd double %322, %489
  %491 = fmul double %466, %486
  %492 = fadd double %323, %491
  %493 = fadd double %316, %488
  %494 = fadd double %318, %490
  %495 = fadd double %320, %492
  %496 = load double, ptr %80, align 8
  %497 = load double, ptr %79, align 8
  br i1 %468, label %531, label %527
498:
  %499 = phi double [ %320, %216 ], [ %525, %498 ]
  %500 = phi double [ %318, %216 ], [ %523, %498 ]
  %501 = phi double [ %316, %216 ], [ %521, %498 ]
  %502 = phi i64 [ 3, %216 ], [ %503, %498 ]
  %503 = add nsw i64 %502, -1
  call void @llvm.memset.p0.i64(ptr align 8 %4, i8 0, i64 32, i1 false)
  call fastcc void @routine.4(ptr %4, i64 %221, double %501, double %500, double %499, double %330)
  %504 = load double, ptr %4, align 8
  %505 = fcmp olt double %504, 0.000000e+00
  %506 = select i1 %505, double 0.000000e+00, double %504
  %507 = fmul double %506, 9.000000e-01
  %508 = fsub double %331, %501
  %509 = fsub double %332, %500
  %510 = fsub double %333, %499
  %511 = fmul double %508, %508
  %512 = fmul double %509, %509
  %513 = fadd double %512, %511
  %514 = fmul double %510, %510
  %515 = fadd double %514, %513
  %516 = tail call double @llvm.sqrt.f64(double %515)
  %517 = fcmp olt double %516, %507
  %518 = select i1 %517, double %516, double %507
  %519 = fdiv double %518, %334
  %520 = fmul double %321, %519
  %521 = fadd double %501, %520
  %522 = fmul double %322, %519
  %523 = fadd double %500, %522
  %524 = fmul double %323, %519
  %525 = fadd double %499, %524
  %526 = icmp samesign ugt i64 %502, 1
  br i1 %526, label %498, label %463
527:
  %528 = fadd double %496, %497
  %529 = fmul double %528, 5.000000e-01
  %530 = load i64, ptr %77, align 1
  br label %554
531:
  %532 = load i64, ptr %77, align 1
  %533 = icmp eq i64 %532, 0
  br i1 %533, label %545, label %534
534:
  %535 = fcmp ugt double %496, %494
  %536 = fcmp ugt double %494, %497
  %537 = select i1 %535, i1 true, i1 %536
  br i1 %537, label %538, label %548
538:
  %539 = fsub double %497, %496
  %540 = fsub double %494, %496
  %541 = fdiv double %540, %539
  %542 = tail call double @llvm.floor.f64(double %541)
  %543 = fmul double %539, %542
  %544 = fsub double %494, %543
  br label %548
545:
  %546 = load i64, ptr %90, align 1
  %547 = icmp eq i64 %546, 0
  br i1 %547, label %608, label %548
548:
  %549 = phi double [ %494, %545 ], [ %544, %538 ], [ %494, %534 ]
  %550 = fcmp ogt double %496, %549
  %551 = select i1 %550, double %496, double %549
  %552 = fcmp olt double %497, %551
  %553 = select i1 %552, double %497, double %551
  br label %554
554:
  %555 = phi i64 [ %530, %527 ], [ %532, %548 ]
  %556 = phi double [ %529, %527 ], [ %553, %548 ]
  %557 = load double, ptr %59, align 8
  %558 = load double, ptr %78, align 8
  %559 = icmp eq i64 %555, 0
  br i1 %559, label %571, label %560
560:
  %561 = fcmp ugt double %557, %493
  %562 = fcmp ugt double %493, %558
  %563 = select i1 %561, i1 true, i1 %562
  br i1 %563, label %564, label %574
564:
  %565 = fsub double %558, %557
  %566 = fsub double %493, %557
  %567 = fdiv double %566, %565
  %568 = tail call double @llvm.floor.f64(double %567)
  %569 = fmul double %565, %568
  %570 = fsub double %493, %569
  br label %574
571:
  %572 = load i64, ptr %90, align 1
  %573 = icmp eq i64 %572, 0
  br i1 %573, label %608, label %592
574:
  %575 = phi double [ %493, %560 ], [ %570, %564 ]
  %576 = fcmp ogt double %557, %575
  %577 = select i1 %576, double %557, double %575
  %578 = fcmp olt double %558, %577
  %579 = select i1 %578, double %558, double %577
  %580 = load double, ptr %82, align 8
  %581 = load double, ptr %81, align 8
  %582 = fcmp ugt double %580, %495
  %583 = fcmp ugt double %495, %581
  %584 = select i1 %582, i1 true, i1 %583
  br i1 %584, label %585, label %599
585:
  %586 = fsub double %581, %580
  %587 = fsub double %495, %580
  %588 = fdiv double %587, %586
  %589 = tail call double @llvm.floor.f64(double %588)
  %590 = fmul double %586, %589
  %591 = fsub double %495, %590
  br label %599
592:
  %593 = fcmp ogt double %557, %493
  %594 = select i1 %593, double %557, double %493
  %595 = fcmp olt double %558, %594
  %596 = select i1 %595, double %558, double %594
  %597 = load double, ptr %82, align 8
  %598 = load double, ptr %81, align 8
  br label %599
599:
  %600 = phi double [ %598, %592 ], [ %581, %585 ], [ %581, %574 ]
  %601 = phi double [ %597, %592 ], [ %580, %585 ], [ %580, %574 ]
  %602 = phi double [ %596, %592 ], [ %579, %585 ], [ %579, %574 ]
  %603 = phi double [ %495, %592 ], [ %591, %585 ], [ %495, %574 ]
  %604 = fcmp ogt double %601, %603
  %605 = select i1 %604, double %601, double %603
  %606 = fcmp olt double %600, %605
  %607 = select i1 %606, double %600, double %605
  br label %608
608:
  %609 = phi double [ %556, %599 ], [ %556, %571 ], [ %494, %545 ]
  %610 = phi i64 [ %555, %599 ], [ 0, %571 ], [ 0, %545 ]
  %611 = phi double [ %602, %599 ], [ %493, %571 ], [ %493, %545 ]
  %612 = phi double [ %607, %599 ], [ %495, %571 ], [ %495, %545 ]
  %613 = fptrunc double %609 to float
  %614 = fpext float %613 to double
  %615 = fptrunc double %611 to float
  %616 = fpext float %615 to double
  %617 = fptrunc double %612 to float
  %618 = fpext float %617 to double
  %619 = icmp samesign ugt i64 %457, 1
  br i1 %619, label %452, label %335
620:
  %621 = load double, ptr %78, align 8
  %622 = load double, ptr %59, align 8
  %623 = fsub double %621, %622
  %624 = fdiv double %342, %623
  %625 = tail call double @llvm.rint.f64(double %624)
  %626 = fmul double %623, %625
  %627 = fsub double %342, %626
  %628 = load double, ptr %79, align 8
  %629 = load double, ptr %80, align 8
  %630 = fsub double %628, %629
  %631 = fdiv double %343, %630
  %632 = tail call double @llvm.rint.f64(double %631)
  %633 = fmul double %630, %632
  %634 = fsub double %343, %633
  %635 = load double, ptr %81, align 8
  %636 = load double, ptr %82, align 8
  %637 = fsub double %635, %636
  %638 = fdiv double %344, %637
  %639 = tail call double @llvm.rint.f64(double %638)
  %640 = fmul double %637, %639
  %641 = fsub double %344, %640
  br label %642
642:
  %643 = phi double [ %641, %620 ], [ %344, %341 ]
  %644 = phi double [ %634, %620 ], [ %343, %341 ]
  %645 = phi double [ %627, %620 ], [ %342, %341 ]
  %646 = fmul double %645, %645
  %647 = fmul double %644, %644
  %648 = fadd double %647, %646
  %649 = fmul double %643, %643
  %650 = fadd double %649, %648
  %651 = tail call double @llvm.sqrt.f64(double %650)
  %652 = fmul double %116, %116
  %653 = fmul double %117, %117
  %654 = fadd double %652, %653
  %655 = fmul double %118, %118
  %656 = fadd double %654, %655
  %657 = tail call double @llvm.sqrt.f64(double %656)
  %658 = fadd double %657, %651
  %659 = fadd double %658, 2.000000e-02
  %660 = fmul double %659, 4.000000e+00
  %661 = fcmp ogt double %660, 2.000000e-02
  br i1 %661, label %347, label %448
662:
  %663 = add nuw nsw i64 %350, 1
  %664 = mul nuw nsw i64 %350, 24
  %665 = getelementptr i8, ptr @.const.array.data.2.41, i64 %664
  %666 = load double, ptr %665, align 8
  %667 = getelementptr i8, ptr %665, i64 8
  %668 = load double, ptr %667, align 8
  %669 = getelementptr i8, ptr %665, i64 16
  %670 = load double, ptr %669, align 8
  %671 = fmul double %348, %666
  %672 = fadd double %338, %671
  %673 = fmul double %348, %668
  %674 = fadd double %337, %673
  %675 = fmul double %348, %670
  %676 = fadd double %336, %675
  %677 = load i64, ptr %89, align 1
  %678 = icmp eq i64 %677, 0
  %679 = load double, ptr %80, align 8
  %680 = load double, ptr %79, align 8
  br i1 %678, label %356, label %352
681:
  %682 = phi double [ %168, %167 ], [ %449, %448 ], [ %336, %335 ], [ %442, %433 ]
  %683 = phi double [ %169, %167 ], [ %450, %448 ], [ %337, %335 ], [ %438, %433 ]
  %684 = phi double [ %170, %167 ], [ %451, %448 ], [ %338, %335 ], [ %440, %433 ]
  %685 = fptrunc double %684 to float
  store float %685, ptr %107, align 4
  %686 = fptrunc double %683 to float
  store float %686, ptr %110, align 4
  %687 = fptrunc double %682 to float
  store float %687, ptr %113, align 4
  %688 = getelementptr float, ptr %63, i64 %93
  store float 0.000000e+00, ptr %688, align 4
  %689 = getelementptr i32, ptr %64, i64 %93
  store i32 1, ptr %689, align 4
  %690 = getelementptr i32, ptr %66, i64 %93
  %691 = load i32, ptr %690, align 4
  %692 = icmp eq i32 %691, -1
  br i1 %692, label %695, label %693
693:
  %694 = getelementptr i32, ptr %65, i64 %93
  store i32 3, ptr %694, align 4
  store i32 -1, ptr %690, align 4
  br label %695
695:
  %696 = icmp sgt i64 %92, 1
  br i1 %696, label %91, label %733
697:
  %698 = load double, ptr %78, align 8
  %699 = load double, ptr %59, align 8
  %700 = fsub double %698, %699
  %701 = fdiv double %116, %700
  %702 = tail call double @llvm.rint.f64(double %701)
  %703 = fmul double %700, %702
  %704 = fsub double %116, %703
  %705 = load double, ptr %79, align 8
  %706 = load double, ptr %80, align 8
  %707 = fsub double %705, %706
  %708 = fdiv double %117, %707
  %709 = tail call double @llvm.rint.f64(double %708)
  %710 = fmul double %707, %709
  %711 = fsub double %117, %710
  %712 = load double, ptr %81, align 8
  %713 = load double, ptr %82, align 8
  %714 = fsub double %712, %713
  %715 = fdiv double %118, %714
  %716 = tail call double @llvm.rint.f64(double %715)
  %717 = fmul double %714, %716
  %718 = fsub double %118, %717
  br label %719
719:
  %720 = phi double [ %718, %697 ], [ %118, %91 ]
  %721 = phi double [ %711, %697 ], [ %117, %91 ]
  %722 = phi double [ %704, %697 ], [ %116, %91 ]
  %723 = fsub double %116, %722
  %724 = fsub double %117, %721
  %725 = fsub double %118, %720
  %726 = fmul double %723, %723
  %727 = fmul double %724, %724
  %728 = fadd double %727, %726
  %729 = fmul double %725, %725
  %730 = fadd double %729, %728
  %731 = tail call double @llvm.sqrt.f64(double %730)
  %732 = fcmp ogt double %731, 1.000000e-03
  br i1 %732, label %164, label %121
733:
  ret i64 0
}
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.umax.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
